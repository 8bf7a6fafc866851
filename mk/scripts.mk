# SPDX-License-Identifier: GPL-2.0-only
# What bisect, compare and the building of perf need is built in. The list is written anew only
# when it changes.
SCRIPT_FILES := $(addprefix ci/,bisect compare build-perf build-kernel kernel-source packages.txt) \
	$(sort $(wildcard ci/lib/* bugs/*/fix)) harness/run/guest/apt.sh harness/run/guest/kernel.config

.PHONY: list-scripts

$(BUILD)/script_files.h: list-scripts
	@mkdir -p $(@D)
	$(Q)printf '%s\n' $(SCRIPT_FILES) | awk '{ printf "SCRIPT_FILE(%d, \"%s\")\n", NR, $$0 }' >$@.new && \
	{ cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

$(BUILD)/obj/harness/run/cache/scripts.o: $(BUILD)/script_files.h $(SCRIPT_FILES)
lint: $(BUILD)/script_files.h
