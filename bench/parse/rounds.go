package main

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"syscall"
)

// A job does one library's work on a file, whose bytes have just arrived.
type job func(f *file, data []byte) error

// A cost is what a job took for one file, summed over the rounds.
type cost struct {
	seconds float64
	err     error
}

type costs struct {
	ours, theirs cost
	rounds       float64
}

func (c *costs) isWhole() bool  { return c.ours.err == nil && c.theirs.err == nil }
func (c *costs) ratio() float64 { return c.theirs.seconds / c.ours.seconds }

type results map[*file]*costs

func compare(files []*file, rounds int, ours, theirs job) results {
	all, largest := results{}, 0
	for _, f := range files {
		all[f], largest = &costs{rounds: float64(rounds)}, max(largest, len(f.data))
	}
	buffer, order := offHeap(largest), slices.Clone(files)
	rng := rand.New(rand.NewPCG(1, 2))
	runtime.GC()
	for range rounds {
		// In a fixed order, the same files would always meet the collector.
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		round(order, buffer, ours, func(f *file) *cost { return &all[f].ours })
		round(order, buffer, theirs, func(f *file) *cost { return &all[f].theirs })
	}
	return all
}

func round(files []*file, buffer []byte, work job, costOf func(*file) *cost) {
	seconds, total := make([]float64, len(files)), 0.0
	for i, f := range files {
		data := buffer[:copy(buffer, f.data)] // as if just downloaded
		start := cpuSeconds()
		err := work(f, data)
		seconds[i] = cpuSeconds() - start
		if total += seconds[i]; err != nil {
			costOf(f).err = err
		}
	}
	// The files share the cost of collecting what is left, which the other library would otherwise meet.
	start := cpuSeconds()
	runtime.GC()
	markup := 1 + (cpuSeconds()-start)/total
	for i, f := range files {
		costOf(f).seconds += seconds[i] * markup
	}
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
