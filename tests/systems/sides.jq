# SPDX-License-Identifier: GPL-2.0
# A report as comments in a test's output, with enough to judge it by the source.

"# \(.kind), \(.evidence)",
(.accesses[] |
 "#   \(if .write then "write" else "read" end) of \(.name) in \(.source.function)," +
 " \(.source.file // "" | sub(".*/"; "")):\(.source.line), holding [\([.locks[]?.name] | join(", "))]")
