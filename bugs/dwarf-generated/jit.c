// SPDX-License-Identifier: GPL-2.0-only
/* Takes one page fault in generated code, and prints the path of its perf-PID.map. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PAGE 4096

int main(void)
{
	/* movb $1, (%rdi); ret */
	static const unsigned char store[] = { 0xc6, 0x07, 0x01, 0xc3 };
	char *code = mmap(NULL, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	char *data = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	char path[64];
	FILE *map;

	snprintf(path, sizeof(path), "/tmp/perf-%d.map", getpid());
	map = code == MAP_FAILED || data == MAP_FAILED ? NULL : fopen(path, "wx");
	if (!map)
		return 1;
	fprintf(map, "%lx %zx generated_store\n", (unsigned long)code, sizeof(store));
	fclose(map);
	puts(path);
	memcpy(code, store, sizeof(store));
	((void (*)(char *))code)(data);
	return 0;
}
