package bind

import "maps"

// The tfgo command has the compiler see calls of these functions in a very large
// package, so that no one function holds all its declarations. They are never in
// a project's files.

// Initial returns the initial value of a package-level variable.
func Initial[T any](value func() T) T { return value() }

// SliceParts returns the slice whose elements are those of all the parts.
func SliceParts[S ~[]E, E any](parts ...func() S) S {
	var whole S
	for _, part := range parts {
		whole = append(whole, part()...)
	}
	return whole[:len(whole):len(whole)] // a literal has no spare capacity
}

// MapParts returns the map whose entries are those of all the parts.
func MapParts[M ~map[K]V, K comparable, V any](parts ...func() M) M {
	whole := M{}
	for _, part := range parts {
		maps.Copy(whole, part())
	}
	return whole
}
