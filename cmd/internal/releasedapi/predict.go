// Code generated from the exported API of release 1. DO NOT EDIT.

package releasedapi

import (
	"context"
	"io"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/grader/predict"
)

var (
	_ map[predict.Fault]bool
	_                            = func(x predict.Fault) *string { return &x.File }
	_                            = func(x predict.Fault) *int { return &x.Line }
	_                            = func(x predict.Fault) *string { return &x.Message }
	_ func(predict.Fault) string = predict.Fault.Error

	_ map[predict.Finding]bool
	_ = func(x predict.Finding) *string { return &x.ID }
	_ = func(x predict.Finding) *string { return &x.Title }
	_ = func(x predict.Finding) *string { return &x.Message }
	_ = func(x predict.Finding) *string { return &x.Remedy }
	_ = func(x predict.Finding) *string { return &x.Lesson }
	_ = func(x predict.Finding) *string { return &x.Exercise }

	_ map[predict.Manifests]bool
	_ func(*predict.Manifests, context.Context) (map[string][]byte, []predict.Fault, error) = (*predict.Manifests).Pack
	_ func(*predict.Manifests, context.Context, predict.Options) (*predict.Report, error)   = (*predict.Manifests).Predict

	_ map[predict.Options]bool
	_ = func(x predict.Options) *int { return &x.Replicas }
	_ = func(x predict.Options) *int { return &x.Nodes }
	_ = func(x predict.Options) *string { return &x.MaxSurge }
	_ = func(x predict.Options) *string { return &x.MaxUnavailable }
	_ = func(x predict.Options) *string { return &x.Replay }

	_ map[predict.Outcome]bool
	_ = func(x predict.Outcome) *bool { return &x.Finished }
	_ = func(x predict.Outcome) *int { return &x.OldServing }
	_ = func(x predict.Outcome) *int { return &x.NewPods }
	_ = func(x predict.Outcome) *int { return &x.PeakPods }
	_ = func(x predict.Outcome) *int { return &x.LowestServing }
	_ = func(x predict.Outcome) *int { return &x.LostPercent }

	_ func([]string, io.Reader) (*predict.Manifests, error) = predict.Read

	_ predict.Report
	_ = func(x predict.Report) *[]predict.Workload { return &x.Workloads }
	_ = func(x predict.Report) *[]string { return &x.Assumptions }
	_ = func(x predict.Report) *[]predict.Fault { return &x.Faults }

	_ map[predict.Run]bool
	_ = func(x predict.Run) *string { return &x.Title }
	_ = func(x predict.Run) **engine.Run { return &x.Run }
	_ = func(x predict.Run) *int { return &x.FirstStep }

	_ predict.Workload
	_ = func(x predict.Workload) *string { return &x.Kind }
	_ = func(x predict.Workload) *string { return &x.Name }
	_ = func(x predict.Workload) *string { return &x.Namespace }
	_ = func(x predict.Workload) *string { return &x.File }
	_ = func(x predict.Workload) *int { return &x.Line }
	_ = func(x predict.Workload) *int { return &x.Replicas }
	_ = func(x predict.Workload) *int { return &x.Nodes }
	_ = func(x predict.Workload) *int { return &x.MaxPods }
	_ = func(x predict.Workload) *int { return &x.MinAvailable }
	_ = func(x predict.Workload) *int64 { return &x.ExtraMilliCPU }
	_ = func(x predict.Workload) *int64 { return &x.ExtraMemoryBytes }
	_ = func(x predict.Workload) *predict.Outcome { return &x.Good }
	_ = func(x predict.Workload) *predict.Outcome { return &x.NeverReady }
	_ = func(x predict.Workload) *predict.Outcome { return &x.BadImage }
	_ = func(x predict.Workload) *[]predict.Finding { return &x.Findings }
	_ = func(x predict.Workload) *[]string { return &x.Assumptions }
	_ = func(x predict.Workload) *[]predict.Run { return &x.Runs }
)
