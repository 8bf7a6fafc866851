# SPDX-License-Identifier: GPL-2.0-only
# The libraries and the program that the workload "profile" runs in, which perftorture carries.
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
TREES := $(addprefix $(BUILD)/tree/,trunk first second lone)
TREE_FLAGS = -shared -Wl,--build-id=sha1
# A build id of another length, and a program whose addresses are not its offsets.
$(BUILD)/tree/second: TREE_FLAGS = -shared -Wl,--build-id=md5
$(BUILD)/tree/lone: TREE_FLAGS = -static -no-pie -DPROGRAM -Wl,--build-id=sha1

$(TREES): workloads/tree.S workloads/tree.h
	@mkdir -p $(@D)
	$(call say,AS,$@)
	$(Q)$(CC) -I. -DOBJECT=$(@F) -nostdlib -Wl,--eh-frame-hdr $(TREE_FLAGS) -o $@ $<

$(BUILD)/obj/workloads/objects.o: $(TREES)
endif
INCLUDES += -DTREES='"$(BUILD)/tree"'
LIBS += -ldl
