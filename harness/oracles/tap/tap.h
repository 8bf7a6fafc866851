/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The tap maps a recorder's rings a second time, read-only, and copies into the evidence what the
 * kernel writes to them. It learns of the rings from the recorder's system calls. It never polls
 * a descriptor, which would take a wake-up from the recorder, and cannot hold a tail back: what
 * the kernel has written over before the tap gets to it is counted, and not copied.
 */
#ifndef TAP_TAP_H
#define TAP_TAP_H

#include "base/proc/call.h"

struct tap;

/* For the evidence in that folder. */
struct tap *tap__new(const char *dir);
/*
 * Takes each call of a recorder that is stopped at it. A ring is let go before the recorder
 * unmaps it, so that the tap keeps no event alive.
 */
void tap__see_call(struct tap *tap, const struct call *call);
/*
 * Takes each stop of a recorder that is followed to its end, to learn how much the kernel writes
 * while one of its threads is between two system calls.
 */
void tap__see_stop(struct tap *tap, const struct call *call);
/* Lets go of the rings, and maps no more. The first cause stands. */
void tap__give_up(struct tap *tap, const char *lack);
/* The process that mapped the first ring, and the thread in it; 0 until one has. */
pid_t tap__recorder(const struct tap *tap);
pid_t tap__mapping_thread(const struct tap *tap);
/* Whether it has every ring. Otherwise it has given them all up. */
bool tap__is_whole(const struct tap *tap);
/* Whether one of the rings takes the events of whole CPUs. */
bool tap__sees_whole_cpus(const struct tap *tap);

/* Copies what is new in each ring. */
void tap__look(struct tap *tap);
/* The same, once the recorder has begun another file of its output. */
void tap__begin_file(struct tap *tap);
/* From now on a thread keeps looking, for a recorder whose calls are no longer seen. */
void tap__keep_looking(struct tap *tap);
/* The recorder owes all that the rings have taken so far. */
void tap__owe(struct tap *tap);
/* And it owes a count of all that they have dropped so far. */
void tap__owe_losses(struct tap *tap);

/* Our own address of bytes that lie in a ring of the recorder's; NULL if they lie elsewhere. */
const void *tap__translate(const struct tap *tap, u64 address, size_t size);
/* Whether the recorder has taken anything from a ring. */
bool tap__is_being_read(const struct tap *tap);
/* Whether a ring has dropped a record; where the kernel keeps no count, whether one is full. */
bool tap__has_overflowed(struct tap *tap);
/* Whether every task for which a ring was opened has ended. */
bool tap__targets_are_gone(const struct tap *tap);

/* Takes a last look, and lets go of everything. */
void tap__release(struct tap *tap);
/* The same, and appends its observations to a log, and frees it. */
void tap__finish(struct tap *tap, int *log);

#endif
