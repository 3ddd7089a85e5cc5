# SPDX-License-Identifier: GPL-2.0
project = "ksan"
highlight_language = "none"
