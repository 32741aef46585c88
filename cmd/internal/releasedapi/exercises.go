// Code generated from the exported API of release 1. DO NOT EDIT.

package releasedapi

import (
	"io/fs"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/engine/yamlfile"
	"github.com/rolldrill/rolldrill/exercises"
)

var (
	_ = map[bool]exercises.AnswerType{false: exercises.Amount, exercises.Amount == "amount": exercises.Amount}

	_ map[exercises.AnswerType]bool
	_ = func(x *exercises.AnswerType) *string { return (*string)(x) }

	_ map[exercises.Breach]bool
	_ = func(x exercises.Breach) *int { return &x.Step }
	_ = func(x exercises.Breach) *int { return &x.Change }

	_ func(string, []*exercises.Exercise) (map[string][]byte, error) = exercises.Bundle

	_ exercises.Check
	_ = func(x exercises.Check) *string { return &x.Text }
	_ = func(x exercises.Check) *int { return &x.Points }
	_ = func(x exercises.Check) *string { return &x.Trial }
	_ = func(x exercises.Check) *[]string { return &x.Then }

	_ = map[bool]exercises.AnswerType{false: exercises.Choice, exercises.Choice == "choice": exercises.Choice}
	_ = map[bool]exercises.Kind{false: exercises.Concept, exercises.Concept == "concept": exercises.Concept}
	_ = map[bool]exercises.Kind{false: exercises.Design, exercises.Design == "design": exercises.Design}
	_ = map[bool]exercises.Kind{false: exercises.Diagnose, exercises.Diagnose == "diagnose": exercises.Diagnose}

	_ exercises.Exercise
	_                                                                                  = func(x exercises.Exercise) *string { return &x.ID }
	_                                                                                  = func(x exercises.Exercise) *string { return &x.Topic }
	_                                                                                  = func(x exercises.Exercise) *string { return &x.Title }
	_                                                                                  = func(x exercises.Exercise) *exercises.Kind { return &x.Kind }
	_                                                                                  = func(x exercises.Exercise) *int { return &x.Level }
	_                                                                                  = func(x exercises.Exercise) *string { return &x.Kubernetes }
	_ func(*exercises.Exercise) string                                                 = (*exercises.Exercise).Hash
	_ func(*exercises.Exercise) []exercises.MisconceptionUse                           = (*exercises.Exercise).Misconceptions
	_ func(*exercises.Exercise, string, string, ...any) error                          = (*exercises.Exercise).Problemf
	_ func(*exercises.Exercise) string                                                 = (*exercises.Exercise).TopicTitle
	_ func(*exercises.Exercise, uint64) (*exercises.Variant, error)                    = (*exercises.Exercise).Variant
	_ func(*exercises.Exercise, uint64, map[string]string) (*exercises.Variant, error) = (*exercises.Exercise).VariantWith
	_ func(*exercises.Exercise) error                                                  = (*exercises.Exercise).Vet

	_ map[exercises.Facts]bool
	_ func(*exercises.Facts) (string, error)                                   = (*exercises.Facts).Explanation
	_ func(*exercises.Facts, exercises.Check, bool) (exercises.Finding, error) = (*exercises.Facts).Judge
	_ func(*exercises.Facts, exercises.Question) (exercises.Key, error)        = (*exercises.Facts).Key

	_ func(error) []yamlfile.Problem = exercises.Faults

	_ map[exercises.Finding]bool
	_ = func(x exercises.Finding) *bool { return &x.Met }
	_ = func(x exercises.Finding) **exercises.Breach { return &x.Breach }
	_ = func(x exercises.Finding) *string { return &x.Reason }
	_ = func(x exercises.Finding) **exercises.Misconception { return &x.Misconception }

	_ int = exercises.FormatVersion

	_ exercises.Key
	_ = func(x exercises.Key) *string { return &x.Answer }
	_ = func(x exercises.Key) *[]exercises.Trap { return &x.Traps }

	_ map[exercises.Kind]bool
	_ = func(x *exercises.Kind) *string { return (*string)(x) }

	_ = map[bool]exercises.Kind{false: exercises.Lab, exercises.Lab == "lab": exercises.Lab}
	_ = map[bool]exercises.AnswerType{false: exercises.List, exercises.List == "list": exercises.List}

	_ map[exercises.Listing]bool
	_ = func(x exercises.Listing) *string { return &x.Caption }
	_ = func(x exercises.Listing) *string { return &x.Text }

	_ func(fs.FS, string, *exercises.Pack) (*exercises.Pack, error)             = exercises.Load
	_ func(map[string][]byte, string, *exercises.Pack) (*exercises.Pack, error) = exercises.LoadFiles

	_ map[exercises.Misconception]bool
	_ = func(x exercises.Misconception) *string { return &x.ID }
	_ = func(x exercises.Misconception) *string { return &x.Name }
	_ = func(x exercises.Misconception) *string { return &x.Reply }

	_ map[exercises.MisconceptionUse]bool
	_ = func(x exercises.MisconceptionUse) *string { return &x.Misconception }
	_ = func(x exercises.MisconceptionUse) *string { return &x.Question }
	_ = func(x exercises.MisconceptionUse) *string { return &x.Path }

	_ = map[bool]exercises.AnswerType{false: exercises.Number, exercises.Number == "number": exercises.Number}

	_ map[exercises.Option]bool
	_ = func(x exercises.Option) *string { return &x.Text }
	_ = func(x exercises.Option) *string { return &x.Why }

	_ exercises.Pack
	_                                                                    = func(x exercises.Pack) *string { return &x.Name }
	_ func(*exercises.Pack) ([]*exercises.Exercise, error)               = (*exercises.Pack).All
	_ func(*exercises.Pack) map[string][]byte                            = (*exercises.Pack).Files
	_ func(*exercises.Pack, string) (*exercises.Exercise, error)         = (*exercises.Pack).Get
	_ func(*exercises.Pack, string) (exercises.Misconception, bool)      = (*exercises.Pack).Misconception
	_ func(*exercises.Pack, string, []byte) (*exercises.Exercise, error) = (*exercises.Pack).Parse
	_ func(*exercises.Pack, string) (exercises.Topic, bool)              = (*exercises.Pack).Topic
	_ func(*exercises.Pack) []exercises.Topic                            = (*exercises.Pack).Topics

	_ exercises.Plan
	_                                                          = func(x exercises.Plan) **engine.Scenario { return &x.Scenario }
	_                                                          = func(x exercises.Plan) *int { return &x.Setup }
	_                                                          = func(x exercises.Plan) *[]int { return &x.Evidence }
	_                                                          = func(x exercises.Plan) *[]string { return &x.Handouts }
	_ func(*exercises.Plan, *engine.Run, int) *exercises.Facts = (*exercises.Plan).Facts
	_ func(*exercises.Plan, error) error                       = (*exercises.Plan).Locate
	_ func(*exercises.Plan, *engine.Run) (string, error)       = (*exercises.Plan).SetupFailure
	_ func(*exercises.Plan, string, []string) *exercises.Plan  = (*exercises.Plan).With

	_ = map[bool]exercises.Kind{false: exercises.Predict, exercises.Predict == "predict": exercises.Predict}

	_ exercises.Question
	_ = func(x exercises.Question) *string { return &x.ID }
	_ = func(x exercises.Question) *string { return &x.Text }
	_ = func(x exercises.Question) *exercises.AnswerType { return &x.Type }
	_ = func(x exercises.Question) *bool { return &x.Unordered }
	_ = func(x exercises.Question) *[]exercises.Option { return &x.Options }
	_ = func(x exercises.Question) *string { return &x.Example }

	_ func() fs.FS   = exercises.Schemas
	_ func([]string) = exercises.SortItems
	_                = map[bool]exercises.AnswerType{false: exercises.Text, exercises.Text == "text": exercises.Text}

	_ map[exercises.Topic]bool
	_ = func(x exercises.Topic) *string { return &x.ID }
	_ = func(x exercises.Topic) *string { return &x.Title }

	_ map[exercises.Trap]bool
	_ = func(x exercises.Trap) *exercises.Misconception { return &x.Misconception }
	_ = func(x exercises.Trap) *string { return &x.Answer }

	_ map[exercises.Trial]bool
	_ = func(x exercises.Trial) *string { return &x.ID }
	_ = func(x exercises.Trial) *string { return &x.Name }

	_ exercises.Variant
	_                                                                              = func(x exercises.Variant) **exercises.Exercise { return &x.Exercise }
	_                                                                              = func(x exercises.Variant) *uint64 { return &x.Seed }
	_                                                                              = func(x exercises.Variant) *map[string]string { return &x.Params }
	_                                                                              = func(x exercises.Variant) *string { return &x.Intro }
	_                                                                              = func(x exercises.Variant) *string { return &x.Text }
	_                                                                              = func(x exercises.Variant) *[]exercises.Listing { return &x.Listings }
	_                                                                              = func(x exercises.Variant) *[]string { return &x.Commands }
	_                                                                              = func(x exercises.Variant) *bool { return &x.HasEvidence }
	_                                                                              = func(x exercises.Variant) *[]exercises.Question { return &x.Questions }
	_                                                                              = func(x exercises.Variant) *[]string { return &x.Hints }
	_                                                                              = func(x exercises.Variant) *[]exercises.Trial { return &x.Trials }
	_                                                                              = func(x exercises.Variant) *[]exercises.Check { return &x.Checks }
	_                                                                              = func(x exercises.Variant) *[]string { return &x.Solution }
	_                                                                              = func(x exercises.Variant) *[][]string { return &x.Routes }
	_                                                                              = func(x exercises.Variant) *[][]string { return &x.Mistakes }
	_ func(*exercises.Variant) *exercises.Facts                                    = (*exercises.Variant).Facts
	_ func(*exercises.Variant, string, map[string]string) (*exercises.Plan, error) = (*exercises.Variant).Plan

	_ = map[bool]exercises.AnswerType{false: exercises.YesNo, exercises.YesNo == "yesno": exercises.YesNo}
)
