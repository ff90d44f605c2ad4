package main

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tfgo-dev/tfgo/internal/analysis/meaning"
)

func TestInterleaveAlternatesAndTakesMedians(t *testing.T) {
	var order string
	replay := func(name string, samples ...sample) job {
		return func() (sample, error) {
			order += name
			next := samples[0]
			samples = samples[1:]
			return next, nil
		}
	}
	got, err := interleave(3,
		replay("a", sample{90, 2}, sample{10, 3}, sample{20, 1}),
		replay("b", sample{5, 7}, sample{6, 7}, sample{4, 9}))
	if want := []sample{{20, 2}, {5, 7}}; err != nil || !slices.Equal(got, want) || order != "ababab" {
		t.Errorf("got %v, %v in the order %s; want %v in the order ababab", got, err, order, want)
	}
	if got := middle([]int64{40, 10, 20, 900}); got != 30 {
		t.Errorf("the median of an even number of values is %d, want 30", got)
	}
}

func TestFailedPreparationStopsTheJob(t *testing.T) {
	failure := errors.New("no disk")
	j := after(func() error { return failure }, func() (sample, error) {
		t.Error("the job ran")
		return sample{}, nil
	})
	if _, err := interleave(1, j); !errors.Is(err, failure) {
		t.Errorf("got %v, want %v", err, failure)
	}
}

func TestVerdicts(t *testing.T) {
	l := line{cost: sample{2 * time.Second, 150 * mebibyte}, other: sample{400 * time.Millisecond, 50 * mebibyte}}
	for want, got := range map[string]line{
		"ratio ≤ 5: met":                    l.ratioAtMost(5),
		"ratio ≤ 4.9: **missed**":           l.ratioAtMost(4.9),
		"≤ 6 s, here 3.00 s: met":           l.secondsAtMost(6),
		"≤ 3 s, here 1.50 s: **missed**":    l.secondsAtMost(3),
		"linear (ratio ≤ 6): met":           l.linear(4),
		"linear (ratio ≤ 4.5): **missed**":  l.linear(3),
		"≤ 140 MiB: **missed**":             l.memoryAtMost(140),
		"memory ratio 3.00 ≤ 11: met":       l.memoryRatioAtMost(11),
		"memory ratio 3.00 ≤ 2: **missed**": l.memoryRatioAtMost(2),
		"":                                  line{}.memoryAtMost(140), // unknown memory has no verdict
	} {
		if got := strings.Join(got.targets, "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMarkdown(t *testing.T) {
	l := line{work: "ours", cost: sample{time.Second, 3 * mebibyte}, beside: "theirs", other: sample{time: 4 * time.Second}}
	want := "| row | ours | 1.000 s | 3 MiB | theirs | 4.000 s |  | 0.25 | ratio ≤ 0.28: met |"
	if got := l.ratioAtMost(0.28).markdown("row"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestChooseRows(t *testing.T) {
	chosen, err := chooseRows("edit,synth,edit")
	if err != nil || len(chosen) != 2 || chosen[0].name != "synth" || chosen[1].name != "edit" {
		t.Errorf("got %v, %v; want synth and edit", chosen, err)
	}
	if _, err := chooseRows("synth,nope"); err == nil || !strings.Contains(err.Error(), `"nope"`) {
		t.Errorf("got %v, want an error that names the row", err)
	}
}

func TestIsLink(t *testing.T) {
	link, compile := "tool/link"+exeSuffix, "tool/compile"+exeSuffix
	if !isLink([]string{link, "-o", "a"}) || isLink([]string{link, "-V=full"}) || isLink([]string{compile, "-o", "a"}) {
		t.Error("only the linker, when it links, counts")
	}
}

func TestInputsAreValidAndGrow(t *testing.T) {
	for name, generate := range map[string]func(int) string{
		"hugeFile": hugeFile, "declarations": declarations, "largeMap": largeMap, "chain": chain, "reuse": reuse,
	} {
		small, large := generate(500), generate(500*growth)
		if _, err := meaning.Load(map[string][]byte{"main.tf": []byte(small)}); err != nil || strings.Contains(small, "%!") {
			t.Errorf("%s is malformed: %v", name, err)
		}
		if ratio := float64(len(large)) / float64(len(small)); ratio < 0.9*growth || ratio > 1.1*growth {
			t.Errorf("%s grows %.1f times, want %d", name, ratio, growth)
		}
	}
}

func TestCallPassesOverOtherMessages(t *testing.T) {
	var replies, sent strings.Builder
	for _, body := range []string{`{"method":"log"}`, `{"id":1,"method":"ask"}`, `{"id":1,"result":[7]}`, `{"id":2,"error":"no"}`} {
		_, _ = fmt.Fprintf(&replies, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	client := lspClient{to: &sent, from: bufio.NewReader(strings.NewReader(replies.String()))}
	if got, err := client.call("first", nil); err != nil || string(got) != "[7]" {
		t.Errorf("got %s, %v; want [7]", got, err)
	}
	if _, err := client.call("second", nil); err == nil || err.Error() != `second: "no"` {
		t.Errorf("got %v, want the server's error", err)
	}
}
