/* SPDX-License-Identifier: GPL-2.0-only */
/* The distribution's kernel packages, through apt and without privilege. Nothing is installed. */
#ifndef VM_DISTRO_H
#define VM_DISTRO_H

#include "util/text.h"

struct distro_kernel {
	char *release; /* as in uname -r */
	struct strv packages;
};

/* The newest kernel of a version such as "6.12", or of any if NULL. work is a folder to litter. */
int distro__choose(const char *version, const char *work, struct distro_kernel *kernel,
		   char **error);
/* Downloads its packages into work, and unpacks them under root. */
int distro__fetch(const struct distro_kernel *kernel, const char *work, const char *root,
		  char **error);
int distro__unpack(const char *deb, const char *root, char **error);
void distro_kernel__free(struct distro_kernel *kernel);

#endif
