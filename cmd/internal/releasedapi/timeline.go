// Code generated from the exported API of release 1. DO NOT EDIT.

package releasedapi

import (
	"time"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/engine/timeline"
)

var (
	_ func(string, string) int = timeline.CompareSlots

	_ map[timeline.Count]bool
	_                          = func(x timeline.Count) *int { return &x.Version }
	_                          = func(x timeline.Count) *int { return &x.Available }
	_                          = func(x timeline.Count) *int { return &x.Warming }
	_                          = func(x timeline.Count) *int { return &x.Unready }
	_                          = func(x timeline.Count) *int { return &x.Missing }
	_                          = func(x timeline.Count) *int { return &x.Terminating }
	_ func(timeline.Count) int = timeline.Count.Size

	_ = map[bool]timeline.Event{false: timeline.Done, timeline.Done == 3: timeline.Done}

	_ map[timeline.Event]bool
	_ = func(x *timeline.Event) *int { return (*int)(x) }

	_ timeline.Frame
	_ = func(x timeline.Frame) *timeline.Event { return &x.Event }
	_ = func(x timeline.Frame) *int { return &x.Step }
	_ = func(x timeline.Frame) *time.Duration { return &x.At }
	_ = func(x timeline.Frame) *string { return &x.Reason }
	_ = func(x timeline.Frame) *int { return &x.Resized }
	_ = func(x timeline.Frame) *[]timeline.Count { return &x.Counts }
	_ = func(x timeline.Frame) *[]timeline.Slot { return &x.Slots }
	_ = func(x timeline.Frame) *int { return &x.Total }
	_ = func(x timeline.Frame) *int { return &x.Available }
	_ = func(x timeline.Frame) *bool { return &x.Bounded }
	_ = func(x timeline.Frame) *int { return &x.Cap }
	_ = func(x timeline.Frame) *int { return &x.Floor }
	_ = func(x timeline.Frame) *bool { return &x.Marked }

	_                                                      = map[bool]timeline.Event{false: timeline.Loss, timeline.Loss == 2: timeline.Loss}
	_                                                      = map[bool]timeline.Event{false: timeline.Move, timeline.Move == 1: timeline.Move}
	_ func(*engine.Run, timeline.Options) []timeline.Track = timeline.Of

	_ map[timeline.Options]bool
	_ = func(x timeline.Options) *int { return &x.FirstStep }
	_ = func(x timeline.Options) **timeline.Position { return &x.Mark }

	_ map[timeline.Position]bool
	_ = func(x timeline.Position) *int { return &x.Step }
	_ = func(x timeline.Position) *int { return &x.Change }

	_ timeline.Slot
	_ = func(x timeline.Slot) *string { return &x.Name }
	_ = func(x timeline.Slot) *[]timeline.Count { return &x.Pods }

	_ = map[bool]timeline.Event{false: timeline.Start, timeline.Start == 0: timeline.Start}
	_ = map[bool]timeline.Event{false: timeline.Stuck, timeline.Stuck == 4: timeline.Stuck}

	_ map[timeline.Switch]bool
	_ = func(x timeline.Switch) *int { return &x.Step }
	_ = func(x timeline.Switch) *string { return &x.Service }
	_ = func(x timeline.Switch) *string { return &x.Before }
	_ = func(x timeline.Switch) *string { return &x.After }

	_ func(*engine.Run) []timeline.Switch = timeline.Switches

	_ timeline.Track
	_ = func(x timeline.Track) *string { return &x.Kind }
	_ = func(x timeline.Track) *string { return &x.Namespace }
	_ = func(x timeline.Track) *string { return &x.Name }
	_ = func(x timeline.Track) *[]string { return &x.Versions }
	_ = func(x timeline.Track) *[]timeline.Frame { return &x.Frames }

	_ = map[bool]timeline.Event{false: timeline.Waiting, timeline.Waiting == 5: timeline.Waiting}
)
