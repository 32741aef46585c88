// Package releasedapi is only compiled, and never imported. Its files use every Go name
// that a release has exported, with the type that it had. If they no longer compile, a
// change has broken programs that were written against that release: undo the change.
//
// They fail to compile if a name, a field or a method is gone or has another
// type, if a typed constant has another value, if an interface has gained a
// method, or if a type can no longer be compared with ==.
package releasedapi
