// SPDX-License-Identifier: GPL-2.0-only
#include "workloads/objects.h"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>

#include "base/embedded.h"
#include "base/file.h"
#include "workloads/tree.h"

#define MOST_IMAGE_BYTES (1 << 20)

static struct image {
	const char *name, *path;
} images[TREE_FILES] = { { "trunk" }, { "first" }, { "second" }, { "lone" } };

static const struct embedded_file *file_of(const struct image *image)
{
	char *path __free = xasprintf("tree/%s", image->name);

	return embedded__find(path);
}

static const Elf64_Ehdr *header_of(const struct image *image)
{
	return (const void *)file_of(image)->text;
}

/* In hexadecimal, from the object's own note, for the caller to free. */
static char *read_build_id(const struct image *image)
{
	const char *bytes = file_of(image)->text;
	const Elf64_Shdr *sections = (const void *)(bytes + header_of(image)->e_shoff);
	char *id = NULL;

	for (size_t i = 0; i < header_of(image)->e_shnum; i++) {
		const Elf64_Nhdr *note = (const void *)(bytes + sections[i].sh_offset);

		if (sections[i].sh_type != SHT_NOTE || note->n_type != NT_GNU_BUILD_ID)
			continue;
		for (size_t at = 0; at < note->n_descsz; at++)
			text__append(&id, "%02x",
				     ((const u8 *)(note + 1))[sizeof(ELF_NOTE_GNU) + at]);
	}
	return id;
}

static const char *path_in(const char *folder, const struct image *image)
{
	return text__keepf("%s/%s%s", folder, image->name,
			   image == &images[TREE_LONE] ? "" : ".so");
}

/* Another release's bytes may differ, but it has the same symbols. */
static bool is_replaceable(const char *path, const struct image *image)
{
	char *symbol __free = xasprintf("%s_leaf0", image->name), *bytes __free = NULL;
	size_t size;

	if (!file__is_replaceable(path, "^\177ELF"))
		return false;
	bytes = dir__bytes(path) ? file__read(path, MOST_IMAGE_BYTES, &size) : NULL;
	return !bytes || memmem(bytes, size, symbol, strlen(symbol));
}

char *trees__find_obstacle(const char *folder)
{
	const char *log = text__keepf("%s/" EVIDENCE_LOG, folder);

	for (const struct image *image = images; image < images + TREE_FILES; image++) {
		if (!is_replaceable(path_in(folder, image), image))
			return xstrdup(path_in(folder, image));
	}
	return dir__bytes(log) ? xstrdup(log) : NULL;
}

bool trees__write(const char *folder, int *log)
{
	/* As the kernel will name them. */
	char *real __free = realpath(folder, NULL);

	for (struct image *image = images; real && image < images + TREE_FILES; image++) {
		char *id __free = read_build_id(image);
		int fd __close = -1;

		image->path = path_in(real, image);
		fd = open(image->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0777);
		if (fd < 0 || file__write_all(fd, file_of(image)->text, file_of(image)->size))
			return false;
		evidence__add(log, object, image->name, image->path, id);
	}
	return real;
}

const char *tree__path(enum tree_id id)
{
	return images[id].path;
}

int tree__load(struct tree *tree, enum tree_id id)
{
	char *root __free = xasprintf("%s_root", images[id].name);

	*tree = (struct tree){ images[id].name };
	if (id == TREE_LONE) {
		tree->base = header_of(&images[id])->e_entry - (u64)SLOT_START * SLOT_BYTES;
		return 0;
	}
	tree->library = dlopen(images[id].path, RTLD_NOW);
	tree->base = tree->library ? (uintptr_t)dlsym(tree->library, root) : 0;
	return tree->base ? 0 : fail(-ENOENT, "%s", dlerror());
}

void tree__unload(struct tree *tree)
{
	dlclose(tree->library);
}

REGISTER_OBSERVATION(object, .is_list = true, .required = "name path build_id");
