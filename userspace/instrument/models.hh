/* SPDX-License-Identifier: GPL-2.0 */
/* The rows of models.def and sleepers.def, and the flags of their effects. */
#ifndef KSAN_INSTRUMENT_MODELS_HH
#define KSAN_INSTRUMENT_MODELS_HH

#include "gcc.hh"

#include "../../kmod/abi/abi.h"
#include "../../kmod/abi/models.h"

struct model {
	const char *names;
	enum ksan_effect effect;
	int object;
	int detail;
	enum ksan_when when;
};

/* The KSAN_MAY_* and other flags of an effect. */
unsigned int flags_of(enum ksan_effect effect);

/* The row for a function or a variable, or NULL. */
const struct model *model_of(tree decl);

/* The row of sleepers.def for a function, or NULL. */
const struct model *sleeper_of(tree function);

/* The row of the outermost function that @stmt is part of and that has one. */
const struct model *model_around(const gimple *stmt);

/* A function that is called through a pointer gets no hooks, so its row must not count. */
void disable_model(tree function);

/* The argument that @call returns, if its row says so. */
tree passed_object(const gcall *call);

#endif
