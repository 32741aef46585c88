// Code generated from the exported API of release 1. DO NOT EDIT.

package releasedapi

import (
	"io/fs"

	"github.com/rolldrill/rolldrill/content"
)

var (
	_ func() fs.FS = content.Exercises
	_ func() fs.FS = content.Lessons
)
