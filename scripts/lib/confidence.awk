# SPDX-License-Identifier: GPL-2.0-only
#
# A finding showed in `hits` of `runs` runs at a bad commit. Prints how many clean
# runs make a commit good, if a bisection of `commits` commits is to be right with
# a probability of `confidence` percent.
#
# Half of the risk goes to overrating the failure rate: the rate used is the
# Clopper-Pearson lower bound. The other half is shared among all the commits,
# since skips can make git try any number of them.

# The chance of at least `hits` in `runs` at this rate.
function at_least(rate,    i, log_term, below) {
	log_term = runs * log(1 - rate)
	for (i = 0; i < hits; i++) {
		below += exp(log_term)
		log_term += log((runs - i) / (i + 1) * rate / (1 - rate))
	}
	return 1 - below
}

BEGIN {
	risk = (1 - confidence / 100) / 2
	low = 0
	high = 1
	for (step = 0; step < 40; step++) {
		middle = (low + high) / 2
		if (at_least(middle) < risk)
			low = middle
		else
			high = middle
	}
	printf "%d\n", log(risk / commits) / log(1 - low) + 1
}
