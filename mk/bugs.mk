# SPDX-License-Identifier: GPL-2.0-only
# The folders of bugs/ are built in. Their list is written anew only when it changes.
BUG_FILES := $(sort $(wildcard bugs/*/*))

.PHONY: list-bugs

$(BUILD)/bug_files.h: list-bugs
	@mkdir -p $(@D)
	$(Q)printf '%s\n' $(BUG_FILES) | \
		awk -F/ '{ printf "BUG_FILE(%d, \"%s\", \"%s\")\n", NR, $$2, $$3 }' >$@.new && \
	{ cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

$(BUILD)/obj/harness/verdict/bugs/folders.o: $(BUILD)/bug_files.h $(BUG_FILES)
lint: $(BUILD)/bug_files.h
