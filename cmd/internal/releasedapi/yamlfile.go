// Code generated from the exported API of release 1. DO NOT EDIT.

package releasedapi

import (
	"io"

	"gopkg.in/yaml.v3"

	"github.com/rolldrill/rolldrill/engine/yamlfile"
)

var (
	_ func(string, []byte, *struct{}) (*yamlfile.File, error) = yamlfile.Decode[struct{}]
	_ func(string, []byte) ([]*yaml.Node, error)              = yamlfile.Documents
	_ *error                                                  = &yamlfile.ErrAliasBomb

	_ map[yamlfile.File]bool
	_                                                               = func(x yamlfile.File) *string { return &x.Name }
	_ func(*yamlfile.File, string) []string                         = (*yamlfile.File).Keys
	_ func(*yamlfile.File, string) int                              = (*yamlfile.File).Line
	_ func(*yamlfile.File, string, string, ...any) yamlfile.Problem = (*yamlfile.File).Problemf

	_ int = yamlfile.MaxBytes

	_ map[yamlfile.Problem]bool
	_                               = func(x yamlfile.Problem) *string { return &x.File }
	_                               = func(x yamlfile.Problem) *int { return &x.Line }
	_                               = func(x yamlfile.Problem) *string { return &x.Message }
	_ func(yamlfile.Problem) string = yamlfile.Problem.Error

	_ func(string, int) ([]byte, error)            = yamlfile.Read
	_ func(string, io.Reader, int) ([]byte, error) = yamlfile.ReadAll
	_ func([]byte) []byte                          = yamlfile.Text
)
