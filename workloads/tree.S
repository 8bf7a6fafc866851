/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The call tree of the workload "profile", for x86-64. It is built once for each OBJECT, whose
 * name its symbols begin with. No compiler has a say in it, so every frame is known.
 *
 * void root(const u64 *route, u64 turns, u64 stamp, u64 depth)
 * calls the first address of the route, each branch calls the next, and a leaf spins.
 */
#include <asm/unistd.h>

#include "workloads/tree.h"

#define JOIN(object, name) object##_##name
#define WITHIN(object, name) JOIN(object, name)
#define NAME(name) WITHIN(OBJECT, name)

	.macro begin name, slot
	.org tree + (\slot) * SLOT_BYTES, 0xcc
	.globl \name
	.type \name, @function
\name:
	.cfi_startproc
	.endm

	.macro end name
	.cfi_endproc
	.size \name, . - \name
	.endm

	.macro now_at name, offset
	.if . - \name != \offset
	.error "tree.h has another offset"
	.endif
	.endm

	.macro open_frame
	push %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
	.endm

	.macro close_frame
	leave
	.cfi_def_cfa %rsp, 8
	ret
	.endm

	.macro follow_route
	mov (%rdi), %rax
	add $8, %rdi
	call *%rax
	.endm

	.macro branch prefix, number
	begin \prefix\number, (SLOT_BRANCH + \number)
	open_frame
	sub $(BRANCH_FRAME_BYTES - 16), %rsp
	follow_route
	now_at \prefix\number, BRANCH_RETURN
	close_frame
	end \prefix\number
	.endm

	.macro leaf prefix, number
	begin \prefix\number, (SLOT_LEAF + \number)
	open_frame
	now_at \prefix\number, SPIN_FROM
	dec %rsi
	.byte 0x75, -5 /* jnz to the dec, of a size that the assembler knows at once */
	now_at \prefix\number, SPIN_TO
	close_frame
	end \prefix\number
	.endm

	.text
	.balign 4096
tree:

	/* Both kinds of unwinder stop here: there is no frame pointer, and no return address. */
	begin NAME(root), SLOT_ROOT
	.cfi_undefined %rip
	push %rbp
	push %r14
	push %r15
	/* Room to spare, so that no unwinder has to read past what is ours. */
	sub $BRANCH_FRAME_BYTES, %rsp
	mov %rdx, %r14
	mov %rcx, %r15
	mov $0, %rbp
	follow_route
	now_at NAME(root), ROOT_RETURN
	add $BRANCH_FRAME_BYTES, %rsp
	pop %r15
	pop %r14
	pop %rbp
	ret
	end NAME(root)

	.irp number, 0, 1, 2, 3
	branch NAME(branch), \number
	.endr
	.irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
	leaf NAME(leaf), \number
	.endr
	.org tree + TREE_BYTES, 0xcc

#ifdef PROGRAM
#define THREAD_CPUTIME 3
#define BRANCH(number) (tree + (SLOT_BRANCH + (number)) * SLOT_BYTES)

	/* To %rax, in nanoseconds. */
	.macro read_cpu_time
	mov $__NR_clock_gettime, %eax
	mov $THREAD_CPUTIME, %edi
	lea -16(%rsp), %rsi
	syscall
	imul $1000000000, -16(%rsp), %rax
	add -8(%rsp), %rax
	.endm

	begin _start, SLOT_START
	.cfi_undefined %rip
	mov $__NR_gettid, %eax
	syscall
	shl $32, %rax
	lea PROGRAM_LEAF(%rax), %r12
	read_cpu_time
	lea SCENE_NS(%rax), %r13
1:	mov $route, %edi
	mov $SPIN_TURNS, %esi
	mov %r12, %rdx
	mov $PROGRAM_DEPTH, %ecx
	call NAME(root)
	read_cpu_time
	cmp %r13, %rax
	jb 1b
	mov $__NR_exit_group, %eax
	xor %edi, %edi
	syscall
	end _start

	.section .rodata
route:	.quad BRANCH(PROGRAM_BRANCH), BRANCH(PROGRAM_BRANCH - 1)
	.quad tree + (SLOT_LEAF + PROGRAM_LEAF) * SLOT_BYTES
#endif

	.section .note.GNU-stack, "", @progbits
