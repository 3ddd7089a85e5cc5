/* SPDX-License-Identifier: GPL-2.0 */
/* GCC's headers, which only compile in an order like this one. */
#ifndef KSAN_INSTRUMENT_GCC_HH
#define KSAN_INSTRUMENT_GCC_HH

#define INCLUDE_ALGORITHM
#define INCLUDE_MAP
#define INCLUDE_SET
#define INCLUDE_STRING
#define INCLUDE_VECTOR

#include <fnmatch.h>
#include <regex.h>
#include <type_traits>

#include <gcc-plugin.h>
#include <bversion.h>
#include <backend.h>
#include <tree.h>
#include <gimple.h>
#include <internal-fn.h>
#include <tree-pass.h>
#include <ssa.h>
#include <context.h>
#include <cgraph.h>
#include <cfganal.h>
#include <cfgloop.h>
#include <diagnostic.h>
#include <fold-const.h>
#include <stor-layout.h>
#include <stringpool.h>
#include <attribs.h>
#include <gimple-iterator.h>
#include <gimplify.h>
#include <gimplify-me.h>
#include <tree-cfg.h>
#include <tree-dfa.h>
#include <tree-into-ssa.h>
#include <tree-ssa-address.h>
#include <varasm.h>
#include <output.h>
#include <builtins.h>

/* What differs between the versions of GCC goes here. */

inline location_t expansion_point(const line_map_macro *map)
{
#if BUILDING_GCC_MAJOR < 14
	return MACRO_MAP_EXPANSION_POINT_LOCATION(map);
#else
	return map->get_expansion_point_location();
#endif
}

#endif
