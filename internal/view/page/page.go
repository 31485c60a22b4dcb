// Package page writes self-contained HTML pages: one file, with its data, styles and scripts inside.
//
// Text from a user's program reaches a page only as JSON, and its scripts put it in the document
// only as text nodes. The charts are drawn by uPlot 1.6.32, which is in uplot/ with its licence.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"io/fs"
	"strings"
)

//go:embed base.css dom.js chart.js uplot
var common embed.FS

// A Page is drawn in the browser by its scripts.
type Page struct {
	Title  string
	Data   any   // the scripts' constant data, by way of JSON
	Assets fs.FS // its *.css and *.js files follow the common ones, in the order of their paths
}

const layout = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{{.Hash}}'">
<title>{{.Title}}</title>
<style>{{.Style}}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">{{.Data}}</script>
<script>{{.Script}}</script>
</html>
`

// Write writes the page. Once the scripts are loaded, it calls their function main with the data.
func (p Page) Write(w io.Writer) error {
	licence, err := common.ReadFile("uplot/LICENSE")
	if err != nil {
		return err
	}
	style, err := p.join(".css")
	if err != nil {
		return err
	}
	script, err := p.join(".js")
	if err != nil {
		return err
	}
	script = "'use strict';\n/* uPlot: " + string(licence) + "*/\n" + script +
		"main(JSON.parse(document.getElementById('data').textContent));\n"
	hash := sha256.Sum256([]byte(script))
	t, err := template.New("page").Parse(layout)
	if err != nil {
		return err
	}
	return t.Execute(w, map[string]any{
		"Title": p.Title, "Data": p.Data, "Style": template.CSS(style), "Script": template.JS(script),
		"Hash": base64.StdEncoding.EncodeToString(hash[:]),
	})
}

// join concatenates the assets that have an extension.
func (p Page) join(extension string) (string, error) {
	var all strings.Builder
	for _, tree := range []fs.FS{common, p.Assets} {
		err := fs.WalkDir(tree, ".", func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, extension) {
				return err
			}
			text, err := fs.ReadFile(tree, path)
			all.Write(text)
			all.WriteByte('\n')
			return err
		})
		if err != nil {
			return "", err
		}
	}
	// A browser hashes the script after it has normalized line ends.
	return strings.ReplaceAll(all.String(), "\r\n", "\n"), nil
}
