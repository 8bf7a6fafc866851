# SPDX-License-Identifier: GPL-2.0-only
# The table of the files in EMBEDDED. It is written anew only when it changes.
EMBEDDED_TABLE := $(BUILD)/embedded_files.h

.PHONY: list-embedded

$(EMBEDDED_TABLE): $(EMBEDDED) list-embedded | build-folder
	$(Q)stat -L -c '%n %s' $(EMBEDDED) | awk -v build=$(BUILD)/ '{ \
		path = index($$1, build) == 1 ? substr($$1, length(build) + 1) : $$1; \
		printf "EMBED(%d, \"%s\", \"%s\", %d)\n", NR, path, $$1, $$2 }' >$@.new && \
	{ cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

# The compiler does not list what .incbin reads.
$(BUILD)/obj/harness/base/embedded.o: $(EMBEDDED_TABLE) $(EMBEDDED)
