# Completion of lungo's options for bash. Any other word completes as a file.

_lungo() {
	local options=(
{{- range options}}{{range $option := .}}{{range .Spellings}}
		{{if $option.TakesMore}}{{quote .}}{{else}}{{quote (print . " ")}}{{end}}
{{- end}}{{end}}{{end}}
	)
	local word=${COMP_LINE:0:COMP_POINT} option
	word=${word##*[[:space:]]}
	COMPREPLY=()
	[[ $word == -* ]] || return 0
	# bash replaces only the part of the word that is in $2, which starts after the last colon or equals sign.
	for option in "${options[@]}"; do
		[[ $option == "$word"* && $option != "$word" ]] && COMPREPLY+=("${option:${#word}-${#2}}")
	done
	((${#COMPREPLY[@]} == 0)) || compopt -o nospace
}

complete -o default -F _lungo lungo
