/* SPDX-License-Identifier: GPL-2.0-only */
/* The names of registers that perf record takes, and their bits in an event's masks. */
#ifndef PERF_REGISTERS_H
#define PERF_REGISTERS_H

#include "tools/perf/tool.h"

/*
 * To follow --user-regs or --intr-regs: the registers that every event can sample. Left bare,
 * these options also ask for those that only the PMU has.
 */
#if defined(__x86_64__)
#define GENERAL_REGISTERS "=ax,bx,cx,dx,si,di,bp,sp,ip,flags,cs,ss,r8,r9,r10,r11,r12,r13,r14,r15"
#elif defined(__aarch64__)
#define GENERAL_REGISTERS \
	"=x0,x1,x2,x3,x4,x5,x6,x7,x8,x9,x10,x11,x12,x13,x14,x15,x16,x17,x18,x19,x20,x21,x22,x23,x24,x25,x26,x27,x28,x29,lr,sp,pc"
#else
#define GENERAL_REGISTERS ""
#endif

/* Of a list between commas, on that kind of machine or with NULL on ours. A name that we do not
 * know adds nothing. */
u64 perf_registers__mask(const char *machine, const char *list);
/* Whether this perf offers more than the general registers for "user-regs" or "intr-regs". */
bool perf_registers__are_extended(const struct perf_tool *perf, const char *option);

#endif
