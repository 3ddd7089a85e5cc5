# SPDX-License-Identifier: GPL-2.0
# A row of chart.data: the workload, then median, least, most and races for ksan and for KCSAN.

set terminal svg size 640,340 font "sans,13" background "white"
set title "Time against a plain kernel, with its range, and the distinct races found"
set style data histogram
set style histogram errorbars gap 1 linewidth 1
set style fill solid 0.8 border -1
set yrange [0:*]
set offsets 0, 0, graph 0.15, 0
set grid ytics
set xtics scale 0
set key below
races(count) = sprintf("%d race%s", count, count == 1 ? "" : "s")
plot "chart.data" using 2:3:4:xtic(1) title "ksan" linecolor "#2a7ab9", \
	"" using 6:7:8 title "KCSAN" linecolor "#bbbbbb", \
	"" using ($0 - 1./6):4:(races($5)) with labels offset 0,0.7 notitle, \
	"" using ($0 + 1./6):8:(races($9)) with labels offset 0,0.7 notitle
