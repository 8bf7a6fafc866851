/* SPDX-License-Identifier: GPL-2.0-only */
/* Files of this folder that are built in, so that an installed program needs no others. */
#ifndef GUEST_EMBEDDED_H
#define GUEST_EMBEDDED_H

extern const char embedded_apt[];	    /* apt.sh */
extern const char embedded_modules[];	    /* modules.sh */
extern const char embedded_init[];	    /* init.sh */
extern const char embedded_kernel_config[]; /* kernel.config */

#endif
