// SPDX-License-Identifier: GPL-2.0-only
#include "evidence/carriers/kvm_guest.h"

#ifdef __x86_64__

#include <asm/processor-flags.h>
#include <asm/svm.h>
#include <fcntl.h>
#include <linux/kvm.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

struct kvm_guest {
	u32 id; /* of the virtual CPU, as tracepoints show it */
	u16 port;
	bool nested;
	int vcpu;
	struct kvm_run *run;
	u8 *memory;
};

#define PAGE 4096u

/* Guest-physical memory. Data keeps off the code's page, which an emulator would retranslate. */
enum {
	AT_CODE = 0 * PAGE,
	AT_VALUE = 1 * PAGE,
	AT_VMCB = 2 * PAGE,
	AT_HOST_SAVE = 3 * PAGE,
	AT_HALTS = 4 * PAGE,
	AT_PML4 = 5 * PAGE,
	AT_FIRST_PDPT = 6 * PAGE,
	AT_FIRST_PD = 7 * PAGE,
	AT_SECOND_PDPT = 8 * PAGE,
	AT_SECOND_PD = 9 * PAGE,
	AT_SECOND_PT = 10 * PAGE,
	MEMORY_SIZE = 11 * PAGE,
};

/* The first level sees its memory here, which leaves all lower addresses to the second. */
#define FIRST_LEVEL_BASE (1ULL << NESTED_ADDRESS_BITS)
/* Three pages that Intel's processors may need for real mode, anywhere outside our memory. */
#define TSS_ADDRESS 0xfffbd000UL

#define PTE_TABLE 0x63u /* present, writable, accessed, dirty */
#define PTE_HUGE 0x80u
#define LONG_MODE_CR0 (X86_CR0_PE | X86_CR0_ET | X86_CR0_NE | X86_CR0_PG)
#define LONG_MODE_EFER 0x1500u /* LME, LMA, SVME */
#define MSR_VM_HSAVE_PA 0xc0010117u
#define CPUID_EXTENDED_FEATURES 0x80000001u
#define CPUID_SVM (1u << 2)
#define CPUID_MAX_ENTRIES 256
#define OPCODE_HLT 0xf4

/* Offsets in the control block: AMD64 Architecture Programmer's Manual, volume 2, appendix B. */
enum {
	VMCB_INTERCEPTS = 0x00c, /* bit N stands for exit code SVM_EXIT_INTR + N */
	VMCB_ASID = 0x058,
	VMCB_EXIT_CODE = 0x070,
	VMCB_EVENTINJ = 0x0a8,
	VMCB_CS_ATTRIBUTES = 0x412,
	VMCB_EFER = 0x4d0,
	VMCB_CR4 = 0x548,
	VMCB_CR3 = 0x550,
	VMCB_CR0 = 0x558,
	VMCB_RFLAGS = 0x570,
	VMCB_RIP = 0x578,
};
#define VMCB_LONG_CODE 0x29bu
#define INTERCEPT(exit) (1ULL << ((exit)-SVM_EXIT_INTR))

/* clang-format off */
static const u8 real_mode_code[] = {
	0x66, 0x8b, 0x07,	/* 1: mov (%bx), %eax */
	0x66, 0xef,		/*    out %eax, %dx */
	0xeb, 0xf9,		/*    jmp 1b */
};

static const u8 first_level_code[] = {
	0x89, 0xf0,		/* 1: mov %esi, %eax */
	0x0f, 0x01, 0xd8,	/*    vmrun */
	0x8b, 0x03,		/*    mov (%rbx), %eax */
	0xef,			/*    out %eax, %dx */
	0xeb, 0xf6,		/*    jmp 1b */
};
/* clang-format on */

static void poke(struct kvm_guest *guest, size_t address, u64 word)
{
	memcpy(guest->memory + address, &word, sizeof(word));
}

static u32 peek(const void *base, size_t offset)
{
	u32 word;

	memcpy(&word, (const u8 *)base + offset, sizeof(word));
	return word;
}

static void fill_table(struct kvm_guest *guest, size_t table, u64 target)
{
	for (size_t offset = 0; offset < PAGE; offset += sizeof(u64))
		poke(guest, table + offset, target | PTE_TABLE);
}

/*
 * Both levels share one address space, since nested paging is ten times slower
 * under emulation. Each of the second level's addresses holds a HLT.
 */
static void map_levels(struct kvm_guest *guest)
{
	poke(guest, AT_PML4, AT_SECOND_PDPT | PTE_TABLE);
	fill_table(guest, AT_SECOND_PDPT, AT_SECOND_PD);
	fill_table(guest, AT_SECOND_PD, AT_SECOND_PT);
	fill_table(guest, AT_SECOND_PT, AT_HALTS);
	memset(guest->memory + AT_HALTS, OPCODE_HLT, PAGE);

	poke(guest, AT_PML4 + sizeof(u64), AT_FIRST_PDPT | PTE_TABLE);
	poke(guest, AT_FIRST_PDPT, AT_FIRST_PD | PTE_TABLE);
	poke(guest, AT_FIRST_PD, PTE_TABLE | PTE_HUGE);
}

static void describe_second_level(struct kvm_guest *guest)
{
	poke(guest, AT_VMCB + VMCB_INTERCEPTS,
	     INTERCEPT(SVM_EXIT_HLT) | INTERCEPT(SVM_EXIT_SHUTDOWN) | INTERCEPT(SVM_EXIT_VMRUN));
	poke(guest, AT_VMCB + VMCB_ASID, 1);
	poke(guest, AT_VMCB + VMCB_CS_ATTRIBUTES, VMCB_LONG_CODE);
	poke(guest, AT_VMCB + VMCB_EFER, LONG_MODE_EFER);
	poke(guest, AT_VMCB + VMCB_CR0, LONG_MODE_CR0);
	poke(guest, AT_VMCB + VMCB_CR3, AT_PML4);
	poke(guest, AT_VMCB + VMCB_CR4, X86_CR4_PAE);
	poke(guest, AT_VMCB + VMCB_RFLAGS, X86_EFLAGS_FIXED);
}

static int enable_svm(struct kvm_guest *guest, int kvm)
{
	struct kvm_cpuid2 *cpuid __free =
		xcalloc(1, sizeof(*cpuid) + CPUID_MAX_ENTRIES * sizeof(cpuid->entries[0]));
	struct kvm_msrs *msrs __free = xcalloc(1, sizeof(*msrs) + sizeof(msrs->entries[0]));
	bool offered = false;

	cpuid->nent = CPUID_MAX_ENTRIES;
	if (ioctl(kvm, KVM_GET_SUPPORTED_CPUID, cpuid))
		return fail(-errno, "KVM does not tell its CPU features: %m");
	for (u32 i = 0; i < cpuid->nent; i++) {
		if (cpuid->entries[i].function == CPUID_EXTENDED_FEATURES)
			offered = cpuid->entries[i].ecx & CPUID_SVM;
	}
	if (!offered)
		return fail(-EIO, "KVM offers no nested SVM");
	if (ioctl(guest->vcpu, KVM_SET_CPUID2, cpuid))
		return fail(-errno, "KVM refuses its own CPU features: %m");
	msrs->nmsrs = 1;
	msrs->entries[0] = (struct kvm_msr_entry){ .index = MSR_VM_HSAVE_PA, .data = AT_HOST_SAVE };
	if (ioctl(guest->vcpu, KVM_SET_MSRS, msrs) != 1)
		return fail(-EIO, "KVM refuses an SVM save area");
	return 0;
}

/* VMRUN faults without paging. Nothing is ever delivered, so no GDT or IDT is needed. */
static void enter_long_mode(struct kvm_sregs *sregs)
{
	sregs->cr0 = LONG_MODE_CR0;
	sregs->cr3 = AT_PML4;
	sregs->cr4 = X86_CR4_PAE;
	sregs->efer = LONG_MODE_EFER;
	sregs->cs.l = 1;
}

static int load_program(struct kvm_guest *guest)
{
	u64 base = guest->nested ? FIRST_LEVEL_BASE : 0;
	struct kvm_regs regs = {
		.rip = base + AT_CODE,
		.rbx = base + AT_VALUE,
		.rsi = AT_VMCB,
		.rdx = guest->port,
		.rflags = X86_EFLAGS_FIXED,
	};
	struct kvm_sregs sregs;

	if (ioctl(guest->vcpu, KVM_GET_SREGS, &sregs))
		return fail(-errno, "KVM does not tell the guest's registers: %m");
	sregs.cs.base = 0;
	sregs.cs.selector = 0;
	if (guest->nested) {
		enter_long_mode(&sregs);
		map_levels(guest);
		describe_second_level(guest);
		memcpy(guest->memory + AT_CODE, first_level_code, sizeof(first_level_code));
	} else {
		memcpy(guest->memory + AT_CODE, real_mode_code, sizeof(real_mode_code));
	}
	if (ioctl(guest->vcpu, KVM_SET_SREGS, &sregs) || ioctl(guest->vcpu, KVM_SET_REGS, &regs))
		return fail(-errno, "KVM refuses the guest's registers: %m");
	return 0;
}

static void *map(size_t size, int flags, int fd)
{
	void *address = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, fd, 0);

	return address == MAP_FAILED ? NULL : address;
}

/* The virtual CPU's descriptor keeps the machine alive, so it is the only one kept. */
static int create_machine(struct kvm_guest *guest, int kvm)
{
	struct kvm_userspace_memory_region region = { .memory_size = MEMORY_SIZE };
	int machine __close = -1;

	/* Any signal, even one that only stops us, interrupts this call. */
	do
		machine = ioctl(kvm, KVM_CREATE_VM, 0UL);
	while (machine < 0 && errno == EINTR);
	if (machine < 0)
		return fail(-errno, "KVM cannot create a guest: %m");
	guest->memory = map(MEMORY_SIZE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1);
	region.userspace_addr = (uintptr_t)guest->memory;
	if (!guest->memory || ioctl(machine, KVM_SET_TSS_ADDR, TSS_ADDRESS) ||
	    ioctl(machine, KVM_SET_USER_MEMORY_REGION, &region))
		return fail(-errno, "KVM cannot give a guest memory: %m");
	guest->vcpu = ioctl(machine, KVM_CREATE_VCPU, (unsigned long)guest->id);
	if (guest->vcpu < 0)
		return fail(-errno, "KVM cannot create a virtual CPU: %m");
	guest->run = map((size_t)ioctl(kvm, KVM_GET_VCPU_MMAP_SIZE, 0UL), MAP_SHARED, guest->vcpu);
	return guest->run ? 0 : fail(-errno, "KVM cannot map a virtual CPU: %m");
}

int kvm_guest__start(struct stream *stream, bool nested)
{
	struct kvm_guest *guest = xcalloc(1, sizeof(*guest));
	int kvm __close = open("/dev/kvm", O_RDWR | O_CLOEXEC);
	int err;

	*guest = (struct kvm_guest){ stream->index, (u16)(PORT_BASE + stream->index), nested };
	stream->state = guest;
	if (kvm < 0)
		return errno == ENOENT ? fail(-EIO, "there is no /dev/kvm") :
					 fail(-errno, "/dev/kvm cannot be opened: %m");
	err = create_machine(guest, kvm);
	if (err || !guest->memory)
		return err;
	if (guest->nested)
		err = enable_svm(guest, kvm);
	return err ? err : load_program(guest);
}

int kvm_guest__emit(struct kvm_guest *guest, u32 value)
{
	const struct kvm_run *run = guest->run;

	poke(guest, AT_VALUE, value);

	poke(guest, AT_VMCB + VMCB_EXIT_CODE, 0);
	/* An interrupted guest resumes where it was, even inside the second level. */
	while (ioctl(guest->vcpu, KVM_RUN, 0UL)) {
		if (errno != EINTR)
			return fail(-errno, "KVM cannot run a guest: %m");
	}
	if (run->exit_reason != KVM_EXIT_IO || run->io.port != guest->port ||
	    peek(run, run->io.data_offset) != value)
		return fail(-EIO, "a KVM guest did not make its port write");
	if (guest->nested && peek(guest->memory, AT_VMCB + VMCB_EXIT_CODE) != SVM_EXIT_HLT)
		return fail(-EIO, "a nested KVM guest did not run");
	return 0;
}

void kvm_guest__aim(struct kvm_guest *guest, u8 vector, u64 address)
{
	poke(guest, AT_VMCB + VMCB_EVENTINJ, vector);
	poke(guest, AT_VMCB + VMCB_RIP, address);
}

#else

int kvm_guest__start(struct stream *stream, bool nested)
{
	return fail(-EIO, KVM_GUEST_LACK);
}

void kvm_guest__aim(struct kvm_guest *guest, u8 vector, u64 address)
{
}

int kvm_guest__emit(struct kvm_guest *guest, u32 value)
{
	return fail(-EIO, "there is no guest");
}

#endif
