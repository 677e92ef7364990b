# escape=`
FROM example/servercore
ENV TOOLS="C:\tools\"
RUN echo it's `
    done
