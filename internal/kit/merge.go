package kit

// MergeBy folds each value into the first one before it with the same key, in place.
// Values stay apart if the key is zero, or if merge refuses.
func MergeBy[T any, K comparable](list []T, key func(*T) K, merge func(into, from *T) bool) []T {
	const maxScan = 24 // for a list this short, comparing each value with each is cheaper than a map
	var index map[K]int
	if len(list) > maxScan {
		index = make(map[K]int, len(list))
	}
	var noKey K
	kept := 0
	for i := range list {
		k, first := key(&list[i]), -1
		if index == nil {
			for j := 0; j < kept && first < 0; j++ {
				if key(&list[j]) == k {
					first = j
				}
			}
		} else if j, found := index[k]; found {
			first = j
		} else {
			index[k] = kept
		}
		if k == noKey || first < 0 || !merge(&list[first], &list[i]) {
			if kept < i {
				list[kept] = list[i]
			}
			kept++
		}
	}
	clear(list[kept:])
	return list[:kept]
}

// MergeEqual drops each value that is equal to one before it.
func MergeEqual[T comparable](list []T) []T {
	if len(list) < 2 {
		return list
	}
	return MergeBy(list, func(v *T) T { return *v }, func(_, _ *T) bool { return true })
}
