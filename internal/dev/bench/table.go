package main

import (
	"fmt"
	"strings"
)

const header = `| Row | Work | Time | Memory | Beside | Time | Memory | Ratio | Targets |
|---|---|--:|--:|---|--:|--:|--:|---|`

const mebibyte = 1 << 20

// A line of the table compares some work with other work, which may be absent.
type line struct {
	work    string
	cost    sample
	beside  string
	other   sample
	targets []string // each with its verdict
}

func (l line) ratio() float64 { return l.cost.time.Seconds() / l.other.time.Seconds() }

func (l line) target(met bool, format string, args ...any) line {
	verdict := "**missed**"
	if met {
		verdict = "met"
	}
	l.targets = append(l.targets, fmt.Sprintf(format, args...)+": "+verdict)
	return l
}

func (l line) ratioAtMost(limit float64) line {
	return l.target(l.ratio() <= limit, "ratio ≤ %.3g", limit)
}

// referenceSeconds is the baseline's time for W(10000) on the machine for which
// targets in seconds are stated.
const referenceSeconds = 0.8

// secondsAtMost scales a target to this machine. The line's other work has to
// be the baseline's W(10000).
func (l line) secondsAtMost(limit float64) line {
	here := limit * l.other.time.Seconds() / referenceSeconds
	return l.target(l.cost.time.Seconds() <= here, "≤ %.3g s, here %.2f s", limit, here)
}

// linear expects the time to grow with the input, which is growth times that of
// the other work. The margin is for noise, sorting and the CPU's caches.
func (l line) linear(growth float64) line {
	const margin = 1.5
	return l.target(l.ratio() <= growth*margin, "linear (ratio ≤ %.3g)", growth*margin)
}

func (l line) memoryAtMost(mebibytes int64) line {
	if l.cost.memory == 0 {
		return l
	}
	return l.target(l.cost.memory <= mebibytes*mebibyte, "≤ %d MiB", mebibytes)
}

func (l line) memoryRatioAtMost(limit float64) line {
	if l.cost.memory == 0 {
		return l
	}
	ratio := float64(l.cost.memory) / float64(l.other.memory)
	return l.target(ratio <= limit, "memory ratio %.2f ≤ %.3g", ratio, limit)
}

func (l line) markdown(row string) string {
	ratio := ""
	if l.other.time > 0 {
		ratio = fmt.Sprintf("%.3g", l.ratio())
	}
	cells := []string{row, l.work, l.cost.cells(), l.beside, l.other.cells(), ratio, strings.Join(l.targets, "; ")}
	return "| " + strings.Join(cells, " | ") + " |"
}

// cells returns the time and the memory, as two cells.
func (s sample) cells() string {
	var time, memory string
	if s.time > 0 {
		time = fmt.Sprintf("%.3f s", s.time.Seconds())
	}
	if s.memory > 0 {
		memory = fmt.Sprintf("%.0f MiB", float64(s.memory)/mebibyte)
	}
	return time + " | " + memory
}
