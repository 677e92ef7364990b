function show_version
    if test -n "$VIRTUAL_ENV"
        set name (basename $VIRTUAL_ENV)
        python3 --version | string match -qr "(?<v>[0-9.]+)"
        echo $v $name
    end
end
