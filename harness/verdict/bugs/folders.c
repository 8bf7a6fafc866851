// SPDX-License-Identifier: GPL-2.0-only
#include "verdict/bugs/folders.h"
#include "base/text.h"

/* bug_files.h, which make writes, has a BUG_FILE(NUMBER, "BUG", "NAME") for each. */
#define BUG_FILE(number, bug, name)                                                        \
	__asm__(".pushsection .rodata\nbug_file_" #number ": .incbin \"bugs/" bug "/" name \
		"\"\n.byte 0\n.popsection");                                               \
	extern const char bug_file_##number[] __attribute__((visibility("hidden")));
#include "bug_files.h"
#undef BUG_FILE

const struct bug_file bug_files[] = {
#define BUG_FILE(number, bug, name) { bug, name, bug_file_##number },
#include "bug_files.h"
	{},
};

const char *bug_file__text(const char *bug, const char *name)
{
	for (const struct bug_file *file = bug_files; file->bug; file++) {
		if (streq(file->bug, bug) && streq(file->name, name))
			return file->text;
	}
	return NULL;
}
