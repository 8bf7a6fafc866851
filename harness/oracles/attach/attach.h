/* SPDX-License-Identifier: GPL-2.0-only */
/* One call of perf_event_open() by the recorder. */
#ifndef ATTACH_ATTACH_H
#define ATTACH_ATTACH_H

#include "evidence/observation.h"

OBSERVATION(event_open,
	(int, target) (int, cpu) (int, group_fd)
	(int, leader)		/* the index of the open event that group_fd was, or -1 */
	(u64, event)		/* equal for opens of the same event */
	(int, result)
	(bool, closed)		/* by the time that the recorder was ready */
	(bool, target_died));

#endif
