/* SPDX-License-Identifier: GPL-2.0-only */
/* How the workload churn shares its stamps out among its short-lived tasks. */
#ifndef WORKLOADS_CHURN_H
#define WORKLOADS_CHURN_H

#define STAMPS_PER_LIFE 4u
/* A process costs about ten threads, so this many keeps both kinds of birth frequent. */
#define LIVES_PER_PROCESS 32u

#endif
