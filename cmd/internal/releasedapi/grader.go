// Code generated from the exported API of release 1. DO NOT EDIT.

package releasedapi

import (
	"context"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader"
)

var (
	_ grader.Bench
	_                                                    = func(x grader.Bench) **engine.Session { return &x.Session }
	_                                                    = func(x grader.Bench) *map[string]string { return &x.Handouts }
	_ func(*grader.Bench, map[string]string) grader.Work = (*grader.Bench).Work

	_ func(context.Context, []*exercises.Exercise, int) error = grader.Check

	_ grader.CheckResult
	_ = func(x grader.CheckResult) *exercises.Check { return &x.Check }
	_ = func(x grader.CheckResult) *exercises.Finding { return &x.Finding }
	_ = func(x grader.CheckResult) *string { return &x.Trial }
	_ = func(x grader.CheckResult) **grader.Replay { return &x.Replay }

	_                                    = map[bool]grader.Scope{false: grader.EndState, grader.EndState == 1: grader.EndState}
	_ func(engine.Options) grader.Player = grader.Engine

	_ grader.Mark
	_ = func(x grader.Mark) *exercises.Question { return &x.Question }
	_ = func(x grader.Mark) *string { return &x.Given }
	_ = func(x grader.Mark) *string { return &x.Expected }
	_ = func(x grader.Mark) *bool { return &x.Correct }
	_ = func(x grader.Mark) **exercises.Misconception { return &x.Misconception }

	_ grader.Player
	_ = func(x *grader.Player) *func(context.Context, *engine.Scenario) (*engine.Run, error) {
		return (*func(context.Context, *engine.Scenario) (*engine.Run, error))(x)
	}

	_ func(*exercises.Variant) *grader.Problem                = grader.Pose
	_ func(grader.Player, *exercises.Variant) *grader.Problem = grader.PoseOn

	_ grader.Problem
	_                                                                                           = func(x grader.Problem) **exercises.Variant { return &x.Variant }
	_ func(*grader.Problem, context.Context) ([]engine.Step, error)                             = (*grader.Problem).Evidence
	_ func(*grader.Problem, context.Context) (string, error)                                    = (*grader.Problem).Explanation
	_ func(*grader.Problem, context.Context, map[string]string) (grader.Verdict, error)         = (*grader.Problem).Grade
	_ func(*grader.Problem, context.Context, grader.Work, grader.Scope) (grader.Verdict, error) = (*grader.Problem).GradeWork
	_ func(*grader.Problem, context.Context) ([]exercises.Key, error)                           = (*grader.Problem).Keys
	_ func(*grader.Problem, context.Context, grader.Work) (*grader.Bench, error)                = (*grader.Problem).OpenLab
	_ func(*grader.Problem) (*engine.Scenario, error)                                           = (*grader.Problem).Scenario
	_ func(*grader.Problem, context.Context) (grader.Verdict, error)                            = (*grader.Problem).Solve

	_ func(exercises.Question, string) (string, error) = grader.Read

	_ map[grader.Replay]bool
	_ = func(x grader.Replay) **engine.Run { return &x.Run }
	_ = func(x grader.Replay) *int { return &x.FirstStep }
	_ = func(x grader.Replay) **exercises.Breach { return &x.Breach }

	_ map[grader.Scope]bool
	_ = func(x *grader.Scope) *int { return (*int)(x) }

	_ map[grader.UnreadableError]bool
	_                                      = func(x grader.UnreadableError) *string { return &x.Question }
	_                                      = func(x grader.UnreadableError) *string { return &x.Typed }
	_                                      = func(x grader.UnreadableError) *string { return &x.Advice }
	_ func(*grader.UnreadableError) string = (*grader.UnreadableError).Error

	_ grader.Verdict
	_                                                = func(x grader.Verdict) *bool { return &x.Correct }
	_                                                = func(x grader.Verdict) *float64 { return &x.Score }
	_                                                = func(x grader.Verdict) *[]grader.Mark { return &x.Marks }
	_                                                = func(x grader.Verdict) *[]grader.CheckResult { return &x.Checks }
	_                                                = func(x grader.Verdict) *string { return &x.Rejection }
	_                                                = func(x grader.Verdict) **grader.Replay { return &x.Replay }
	_ func(grader.Verdict) []exercises.Misconception = grader.Verdict.Misconceptions

	_ = map[bool]grader.Scope{false: grader.WholeHistory, grader.WholeHistory == 0: grader.WholeHistory}

	_ grader.Work
	_ = func(x grader.Work) *int { return &x.Version }
	_ = func(x grader.Work) *[]engine.Write { return &x.Writes }
	_ = func(x grader.Work) *int64 { return &x.EndMillis }
	_ = func(x grader.Work) *map[string]string { return &x.Files }

	_ int = grader.WorkVersion
)
