// Package headroom makes the garbage collector run less often while the heap is small.
//
// Kubernetes' packages make much garbage when they are initialized, and so does each kubectl
// command. A higher GOGC would also help, but it would multiply the heap of a large rollout.
//
// This package must import nothing, so that Go initializes it before Kubernetes' packages.
package headroom

// Bytes counts as live heap, though it is never touched and so takes no memory.
var Bytes = make([]byte, 48<<20)
