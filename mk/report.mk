# SPDX-License-Identifier: GPL-2.0-only
# The compiler does not list what .incbin reads.
$(BUILD)/obj/harness/report/html.o: harness/report/html.css
