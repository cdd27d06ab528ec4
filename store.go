package anyfeed

import "reflect"

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// add appends v to a list of the result, at the budget's cost.
// Like the other helpers that store a value, it reports whether the element is dealt with.
func add[L ~[]T, T any](d *document, list *L, v T) bool {
	*addZero(d, list) = v
	return true
}

// addZero lengthens a list, and returns the new value to be filled in.
func addZero[L ~[]T, T any](d *document, list *L) *T {
	n := len(*list)
	if n == cap(*list) {
		longer := make(L, n, max(2*n, 1))
		copy(longer, *list)
		*list = longer
		d.in.Charge((cap(longer) - n) * sizeOf[T]())
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// presize makes room in an empty list for the values that are expected.
func presize[T any](d *document, list *[]T, n int) {
	if n > 1 && d.in.Charge(n*sizeOf[T]()) {
		*list = make([]T, 0, n)
	}
}

// settle undoes presize for a list that has stayed empty, and returns its length.
func settle[T any](list *[]T) int {
	if len(*list) == 0 {
		*list = nil
	}
	return len(*list)
}

// addIf is add for values that are nothing without their key, such as a URL or a name.
func addIf[T any](d *document, list *[]T, v T, key string) bool {
	return key == "" || add(d, list, v)
}

// ensure returns *p, which it allocates if need be.
func ensure[T any](d *document, p **T) *T {
	if *p == nil {
		*p = new(T)
		d.in.Charge(sizeOf[T]())
	}
	return *p
}

// keep stores the first value that says something. A later one that differs is left to Extensions.
func keep[T comparable](field *T, v T) bool {
	var zero T
	if v == zero {
		return true
	}
	if *field == zero {
		*field = v
		return true
	}
	return v == *field
}

// keepOne is keep for a field that points to a struct, which read fills from e.
func keepOne[T any](e element, field **T, read func(element) T) bool {
	if *field != nil {
		return false
	}
	*ensure(e.document, field) = read(e)
	return true
}

// fill passes e to the reader of a namespace's struct, which stays nil until an element is known.
func fill[T any](e element, field **T, read func(*T, element) bool) bool {
	before := *field
	if read(ensure(e.document, field), e) {
		return true
	}
	if before == nil {
		*field = nil
		e.document.in.Charge(-sizeOf[T]())
	}
	return false
}

// orZero lets a chain of fallbacks read the fields of a namespace that may be absent.
func orZero[T any](p, zero *T) *T {
	if p == nil {
		return zero
	}
	return p
}

// storedSize estimates the bytes of a value in JSON.
func storedSize(v reflect.Value) int {
	const perValue = 8
	if !v.IsValid() || v.IsZero() {
		return 0
	}
	size := perValue
	switch v.Kind() {
	case reflect.String:
		size += v.Len()
	case reflect.Pointer:
		size += storedSize(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			size += storedSize(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			size += storedSize(v.Field(i))
		}
	default:
	}
	return size
}
