// From samples to ratios, and from ratios to their means.

package bench

import (
	"slices"

	"github.com/aclements/go-moremath/stats"
	"golang.org/x/perf/benchmath"
)

// estimate returns the median of the values with its 95% confidence interval. Fewer than six values
// give no such interval, and get their whole range.
func estimate(values []float64) Estimate {
	sample := benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
	summary := benchmath.AssumeNothing.Summary(sample, 0.95)
	return Estimate{summary.Center, max(summary.Lo, slices.Min(values)), min(summary.Hi, slices.Max(values))}
}

// median returns the median of one quantity over the side's runs.
func (s Side) median(quantity func(Sample) float64) float64 {
	var values []float64
	for _, sample := range s.Samples {
		values = append(values, quantity(sample))
	}
	return estimate(values).Center
}

func (c *Comparison) ratio() Estimate { return c.overPeer(c.Lungo) }

// overPeer divides round by round, which cancels whatever slowed both runs of a round.
func (c *Comparison) overPeer(side Side) Estimate {
	var ratios []float64
	for i, sample := range side.Samples {
		ratios = append(ratios, sample.over(c.Peer.Samples[i], c.Measure))
	}
	return estimate(ratios)
}

// means returns, for each section with several workloads, the mean of each kind and of them all.
func means(all []*Comparison) []Mean {
	var means []Mean
	for _, section := range sections(all) {
		if len(section) == 1 || section[0].Measure == Start { // whose programs have nothing in common
			continue
		}
		for _, group := range runsOf(section, func(a, b *Comparison) bool { return a.Kind == b.Kind }) {
			means = append(means, mean(string(group[0].Kind), group))
		}
		means = append(means, mean("all", section))
	}
	return means
}

func mean(name string, group []*Comparison) Mean {
	var centers, lows, highs []float64
	for _, c := range group {
		if c.Failure == "" {
			centers, lows, highs = append(centers, c.Ratio.Center), append(lows, c.Ratio.Low), append(highs, c.Ratio.High)
		}
	}
	m := Mean{
		Measure: group[0].Measure, Tier: group[0].Tier, Group: name,
		Count: len(centers), Failed: len(group) - len(centers),
	}
	if m.Count > 0 {
		m.Ratio = Estimate{stats.GeoMean(centers), stats.GeoMean(lows), stats.GeoMean(highs)}
		m.Lowest = slices.Min(centers)
	}
	return m
}
