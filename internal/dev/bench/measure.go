package main

import (
	"slices"
	"time"
)

// A sample is the cost of some work.
type sample struct {
	time   time.Duration
	memory int64 // bytes at the peak; 0 if unknown
}

// A job does some work once, and returns its cost.
type job func() (sample, error)

// after returns a job that first takes an untimed step.
func after(prepare step, j job) job {
	return func() (sample, error) {
		if err := prepare(); err != nil {
			return sample{}, err
		}
		return j()
	}
}

// warm is the job as a step, to fill caches.
func (j job) warm() error {
	_, err := j()
	return err
}

// interleave runs the jobs in turn, so that a busy moment of the machine falls
// on all of them alike, and returns the median of each.
func interleave(runs int, jobs ...job) ([]sample, error) {
	samples := make([][]sample, len(jobs))
	for range runs {
		for i, j := range jobs {
			s, err := j()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], s)
		}
	}
	medians := make([]sample, len(jobs))
	for i := range jobs {
		medians[i] = median(samples[i])
	}
	return medians, nil
}

// median takes the median of the times, and apart from it that of the peaks.
func median(samples []sample) sample {
	var times, peaks []int64
	for _, s := range samples {
		times = append(times, int64(s.time))
		peaks = append(peaks, s.memory)
	}
	return sample{time.Duration(middle(times)), middle(peaks)}
}

func middle(values []int64) int64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
