// SPDX-License-Identifier: GPL-2.0
/* Where the calls of hooks/models.h come in from watched code. */

#include "hooks/hooks.h"

#include "detect/locks.h"
#include "hooks/models.h"

#define ROW(name, effect, argument, when) { KSAN_##effect, KSAN_##when },

static const struct model {
	u8 effect;
	u8 when;
} models[] = { KSAN_MODELS(ROW) };

static bool took_effect(const struct model *model, long result)
{
	return model->when == KSAN_ALWAYS || (model->when == KSAN_IF_ZERO) == !result;
}

void __ksan_model(unsigned int row, const void *object, long result)
{
	struct ksan_context *context = ksan_context();
	const struct model *model = &models[row];

	if (!context || row >= ARRAY_SIZE(models) || !took_effect(model, result))
		return;

	if (model->effect == KSAN_UNLOCK)
		ksan_lock_released(context, object);
	else
		ksan_lock_taken(context, object, model->effect == KSAN_LOCK_SHARED);
}
EXPORT_SYMBOL(__ksan_model);
