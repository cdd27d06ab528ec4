package anyfeed

// mergeBy folds each value into the first one before it with the same key, in place.
// Values stay apart if the key is empty, or if merge refuses.
func mergeBy[T any](list []T, key func(*T) string, merge func(into, from *T) bool) []T {
	const maxScan = 24 // up to here, comparing each with each beats a map
	var index map[string]int
	if len(list) > maxScan {
		index = make(map[string]int, len(list))
	}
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
		if k == "" || first < 0 || !merge(&list[first], &list[i]) {
			if kept < i {
				list[kept] = list[i]
			}
			kept++
		}
	}
	clear(list[kept:])
	return list[:kept]
}

func mergeCategories(list []Category) []Category {
	return mergeBy(list, func(c *Category) string { return c.Term }, func(a, b *Category) bool { return *a == *b })
}
