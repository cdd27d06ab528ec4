package kit

import "unsafe"

// The helpers that store a value report whether its element is dealt with, so that a reader can return that.

// Keep stores the first value that says something. A later one that differs is left over.
func Keep[T comparable](field *T, v T) bool {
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

// KeepOne is Keep for a field that points to a struct, which read makes of e.
func KeepOne[T any](e Element, field **T, read func(Element) T) bool {
	if *field != nil {
		return false
	}
	*Ensure(e.Scope, field) = read(e)
	return true
}

// Fill passes e to the reader of a namespace's struct, which stays nil until an element is known.
func Fill[T any](e Element, field **T, read func(*T, Element) bool) bool {
	before := *field
	if read(Ensure(e.Scope, field), e) {
		return true
	}
	if before == nil {
		*field = nil
		e.doc.Input.Charge(-sizeOf[T]())
	}
	return false
}

// New allocates a struct of the result.
func New[T any](s *Scope) *T {
	s.doc.Input.Charge(sizeOf[T]())
	return new(T)
}

// Ensure returns *p, which it allocates if need be.
func Ensure[T any](s *Scope, p **T) *T {
	if *p == nil {
		*p = New[T](s)
	}
	return *p
}

// Add appends v to a list.
func Add[L ~[]T, T any](s *Scope, list *L, v T) bool {
	*AddZero(s, list) = v
	return true
}

// AddIf is Add for values that are nothing without their key, such as a URL or a name.
func AddIf[T any](s *Scope, list *[]T, v T, key string) bool {
	return key == "" || Add(s, list, v)
}

// AddZero lengthens a list, and returns the new value to be filled in.
func AddZero[L ~[]T, T any](s *Scope, list *L) *T {
	n := len(*list)
	if n == cap(*list) {
		longer := make(L, n, max(2*n, 1))
		copy(longer, *list)
		*list = longer
		s.doc.Input.Charge((cap(longer) - n) * sizeOf[T]())
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// Presize makes room in an empty list for the values that are expected.
func Presize[T any](s *Scope, list *[]T, n int) {
	if n > 1 && s.doc.Input.Charge(n*sizeOf[T]()) {
		*list = make([]T, 0, n)
	}
}

// NilIfEmpty undoes Presize for a list that has stayed empty, so that it equals what JSON gives back. It returns the length.
func NilIfEmpty[T any](list *[]T) int {
	if len(*list) == 0 {
		*list = nil
	}
	return len(*list)
}

// Adopt takes a list that other code has made into the result, and reports whether it fits.
func Adopt[T any](s *Scope, list []T) bool {
	return s.doc.Input.Charge(2 * len(list) * sizeOf[T]()) // with room to append it to another
}

func sizeOf[T any]() int {
	var zero T
	return int(unsafe.Sizeof(zero))
}
