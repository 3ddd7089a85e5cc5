// SPDX-License-Identifier: GPL-2.0
/* Looks macro expansions up in GCC's line table. */

#include "source_macros.hh"

#include "decls.hh"

bool comes_from_macro(const gimple *stmt, const char *patterns)
{
	location_t location = get_pure_location(gimple_location(stmt));

	while (linemap_location_from_macro_expansion_p(line_table, location)) {
		const line_map_macro *map = linemap_check_macro(linemap_lookup(line_table, location));

		if (matches_any(patterns, linemap_map_get_macro_name(map)))
			return true;
		location = get_pure_location(expansion_point(map));
	}
	return false;
}

bool source_uses_macro(const char *patterns)
{
	for (unsigned int i = 0; i < LINEMAPS_MACRO_USED(line_table); i++) {
		const line_map_macro *map = LINEMAPS_MACRO_MAP_AT(line_table, (int)i);

		if (matches_any(patterns, linemap_map_get_macro_name(map)) &&
		    !is_kernel_file(LOCATION_FILE(expansion_point(map))))
			return true;
	}
	return false;
}
