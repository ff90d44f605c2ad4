package layout

import "github.com/tfgo-dev/tfgo/hclwrite"

// TrimStart returns a gap without the line ends that start it.
func TrimStart(g hclwrite.Gap) hclwrite.Gap {
	for len(g) > 0 && g[0] == hclwrite.Newline {
		g = g[1:]
	}
	return g
}

// TrimEnd returns a gap without the line ends that finish it.
func TrimEnd(g hclwrite.Gap) hclwrite.Gap {
	for len(g) > 0 && g[len(g)-1] == hclwrite.Newline {
		g = g[:len(g)-1]
	}
	return g
}
