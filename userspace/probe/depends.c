// SPDX-License-Identifier: GPL-2.0

#include "depends.h"
#include "load.h"
#include "pick.h"
#include "survey.h"

static const char * const suffixes[] = { ".ko", ".ko.xz", ".ko.zst", ".ko.gz" };

static void clear_functions(struct map *user, const struct binary *binary, const char *source)
{
	struct patterns *patterns = patterns_new((char *[]){ NULL });
	struct map *map = map_new(binary, patterns);
	struct choice choice;

	if (survey_quietly(map, patterns, source)) {
		pick(map, &choice);
		choice_clear(&choice);
		for (unsigned int i = 0; i < map->functions->len; i++) {
			const struct function *function = &g_array_index(map->functions,
									 struct function, i);

			if (function->flags & BYTE_COMPILED && !function->sections)
				g_hash_table_remove(user->foreign, function->name);
		}
	}
	map_free(map);
	patterns_free(patterns);
}

void depends_read(struct map *map, const char *source)
{
	g_autofree char *directory = g_path_get_dirname(map->binary->path);
	char **names = g_strsplit(map->binary->depends ?: "", ",", -1);

	for (char **name = names; *name; name++) {
		for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
			g_autofree char *path = g_strconcat(directory, "/", *name, suffixes[i], NULL);
			struct binary *binary = binary_try_module(path);

			if (binary) {
				clear_functions(map, binary, source);
				binary_free(binary);
				break;
			}
		}
	}
	g_strfreev(names);
}
