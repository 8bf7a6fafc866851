# SPDX-License-Identifier: GPL-2.0-only
# The reference recorder, and the libperf that it needs. "make setup" may bring libperf in this
# very run, so whether it is there is asked in a recipe, and the answer is read late.
LIBPERF := $(BUILD)/libperf/flags
LIBPERF_CFLAGS = $(shell sed -n 1p $(LIBPERF))
LIBPERF_LIBS ?= $(shell sed -n 2p $(LIBPERF))
LIBS += $(LIBPERF_LIBS)
LINT_FLAGS += $(LIBPERF_CFLAGS)

.PHONY: ask-for-libperf

$(LIBPERF): ask-for-libperf | libraries
	$(Q)flags=$$(CC=$(call quote,$(CC)) PKG_CONFIG=$(call quote,$(PKG_CONFIG)) reference/find-libperf $(@D)) && \
	{ [ -f $@ ] && [ "$$flags" = "$$(cat $@)" ] || printf '%s\n' "$$flags" >$@; }

# Without libperf, each file but absent.c gives an empty object.
$(BUILD)/obj/reference/%.o: reference/%.c $(LIBPERF)
	@mkdir -p $(@D)
	$(call say,CC,$<)
	$(Q)$(COMPILE) $(LIBPERF_CFLAGS) -c -o $@ \
		$(if $(LIBPERF_CFLAGS)$(filter absent,$*),$<,-x c /dev/null)
