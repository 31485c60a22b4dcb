#compdef lungo
# Completion of lungo's options for zsh. Any other word completes as a file.

local -a whole=(
{{- range options}}{{range $option := .}}{{if not .TakesMore}}{{range .Spellings}}
	{{quote (print (colons .) ":" $option.Help)}}
{{- end}}{{end}}{{end}}{{end}}
) unfinished=(
{{- range options}}{{range $option := .}}{{if .TakesMore}}{{range .Spellings}}
	{{quote (print (colons .) ":" $option.Help)}}
{{- end}}{{end}}{{end}}{{end}}
)

if compset -P '-*=' || [[ $PREFIX != -* ]]; then
	_files
else
	_describe option whole -- unfinished -S ''
fi
