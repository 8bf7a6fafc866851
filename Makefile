# SPDX-License-Identifier: GPL-2.0-only
VERSION := 0.1.0
BUILD ?= build
PERF ?=
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

LIBRARIES := jansson inih libzstd libtraceevent
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wold-style-definition -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wno-unused-parameter \
	-Wno-missing-field-initializers $(if $(WERROR),-Werror)
# Expanded late, since "make setup check" installs the libraries in the same run.
INCLUDES = -D_GNU_SOURCE -DVERSION='"$(VERSION)"' -Iharness -I. \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))
LIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -pthread -lm
COMPILE = $(CC) -std=gnu11 $(INCLUDES) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP

SOURCES := $(sort $(wildcard harness/*/*.c workloads/*.c cases/*.c cases/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o)
MAIN := $(BUILD)/obj/harness/cli/main.o
PROGRAM := $(BUILD)/perftorture

.PHONY: all clean
.DELETE_ON_ERROR:

all: $(PROGRAM)

$(PROGRAM): $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d)
