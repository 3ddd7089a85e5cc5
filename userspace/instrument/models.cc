// SPDX-License-Identifier: GPL-2.0
/* Looks functions and variables up in models.def and sleepers.def. */

#include "models.hh"

#include "decls.hh"

static const struct model models[] = {
#define MODEL(names, effect, object, detail, when) \
	{ names, KSAN_##effect, KSAN_ARG_##object, KSAN_ARG_##detail, KSAN_##when },
#include "../../kmod/abi/models.def"
};

static const struct model sleepers[] = {
#define SLEEPS(names, when) { names, KSAN_SLEEPS_##when, KSAN_ARG_NO, KSAN_ARG_NO, KSAN_ALWAYS },
#include "../../kmod/abi/sleepers.def"
};

static const unsigned int effect_flags[] = {
#define EFFECT(name, flags) flags,
#include "../../kmod/abi/effects.def"
};

static std::map<std::string, const struct model *> known;

unsigned int flags_of(enum ksan_effect effect)
{
	return effect_flags[effect];
}

template <size_t count>
static const struct model *search(const struct model (&rows)[count], const std::string &name)
{
	for (const struct model &model : rows)
		if (matches_any(model.names, name.c_str()))
			return &model;
	return NULL;
}

static std::string row_name(tree decl)
{
	const char *name = IDENTIFIER_POINTER(DECL_NAME(DECL_ORIGIN(decl)));

	return VAR_P(decl) ? std::string("&") + name : name;
}

const struct model *sleeper_of(tree function)
{
	return function && DECL_NAME(function) && is_from_kernel(function) ?
	       search(sleepers, row_name(function)) : NULL;
}

const struct model *model_of(tree decl)
{
	if (!decl || !VAR_OR_FUNCTION_DECL_P(decl) || !DECL_NAME(DECL_ORIGIN(decl)))
		return NULL;

	std::string name = row_name(decl);

	/* A module may have functions and variables of its own with such names. */
	if (!is_from_kernel(decl) && !(VAR_P(decl) && startswith(name.c_str(), "&__")))
		return NULL;

	auto entry = known.find(name);

	return entry != known.end() ? entry->second : known[name] = search(models, name);
}

void disable_model(tree function)
{
	if (model_of(function))
		known[row_name(function)] = NULL;
}

const struct model *model_around(const gimple *stmt)
{
	const struct model *outermost = NULL;

	for (tree function : functions_around(stmt))
		outermost = model_of(function) ?: outermost;
	return outermost;
}

tree passed_object(const gcall *call)
{
	const struct model *model = model_of(gimple_call_fndecl(call));

	return model && model->effect == KSAN_PASS ? gimple_call_arg(call, model->object) :
						     NULL_TREE;
}
