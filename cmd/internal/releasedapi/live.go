// Code generated from the exported API of release 1. DO NOT EDIT.

package releasedapi

import (
	"context"
	"time"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader/live"
)

var (
	_ live.Blueprint
	_ = func(x live.Blueprint) *string { return &x.Image }
	_ = func(x live.Blueprint) *string { return &x.Config }
	_ = func(x live.Blueprint) *func(line string) { return &x.Say }

	_ map[live.Cluster]bool
	_ func(*live.Cluster) error                                                                                             = (*live.Cluster).Close
	_ func(*live.Cluster) string                                                                                            = (*live.Cluster).Context
	_ func(*live.Cluster, context.Context, *exercises.Variant, map[string]string, func(live.Progress)) (live.Result, error) = (*live.Cluster).Verify
	_ func(*live.Cluster, context.Context, *engine.Scenario, func(live.Progress)) (live.Result, error)                      = (*live.Cluster).VerifyScenario
	_ func(*live.Cluster) string                                                                                            = (*live.Cluster).Version

	_ map[live.Comparison]bool
	_                            = func(x live.Comparison) *string { return &x.ID }
	_                            = func(x live.Comparison) *string { return &x.Text }
	_                            = func(x live.Comparison) *int { return &x.Step }
	_                            = func(x live.Comparison) *string { return &x.Engine }
	_                            = func(x live.Comparison) *string { return &x.Cluster }
	_ func(live.Comparison) bool = live.Comparison.Agrees

	_ func(context.Context, live.Options) (*live.Cluster, error) = live.Connect
	_                                                            = map[bool]time.Duration{false: live.DefaultPatience, live.DefaultPatience == 360000000000: live.DefaultPatience}
	_                                                            = map[bool]live.Status{false: live.Match, live.Match == "match": live.Match}
	_                                                            = map[bool]live.Status{false: live.Mismatch, live.Mismatch == "mismatch": live.Mismatch}

	_ map[live.Options]bool
	_ = func(x live.Options) *string { return &x.Context }
	_ = func(x live.Options) *live.Own { return &x.Own }
	_ = func(x live.Options) *bool { return &x.Keep }
	_ = func(x live.Options) *time.Duration { return &x.Patience }

	_ map[live.Own]bool
	_                                                       = func(x live.Own) *string { return &x.Dir }
	_ func(live.Own, context.Context) (bool, error)         = live.Own.Down
	_ func(live.Own, context.Context) (live.Report, error)  = live.Own.Status
	_ func(live.Own, context.Context, live.Blueprint) error = live.Own.Up

	_ map[live.Progress]bool
	_ = func(x live.Progress) *int { return &x.Step }
	_ = func(x live.Progress) *int { return &x.Steps }
	_ = func(x live.Progress) **engine.State { return &x.State }

	_ map[live.Report]bool
	_ = func(x live.Report) *string { return &x.Context }
	_ = func(x live.Report) *string { return &x.Version }
	_ = func(x live.Report) *int { return &x.Nodes }
	_ = func(x live.Report) *string { return &x.Kubeconfig }

	_ live.Result
	_ = func(x live.Result) *live.Status { return &x.Status }
	_ = func(x live.Result) *string { return &x.Reason }
	_ = func(x live.Result) *bool { return &x.Unfinished }
	_ = func(x live.Result) *[]live.Comparison { return &x.Comparisons }
	_ = func(x live.Result) *[]string { return &x.Notes }
	_ = func(x live.Result) *[]string { return &x.Kept }

	_ = map[bool]live.Status{false: live.Skipped, live.Skipped == "skipped": live.Skipped}

	_ map[live.Status]bool
	_ = func(x *live.Status) *string { return (*string)(x) }
)
