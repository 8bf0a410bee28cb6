# Untested: this image has never been built.
#   docker build -t rowcall .
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN archive=$(scripts/release) && mkdir /opt/rowcall && tar -xf "$archive" -C /opt/rowcall --strip-components 1

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates tzdata && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 rowcall && install -d -o rowcall /data
COPY --from=build /opt/rowcall /opt/rowcall
ENV PATH=/opt/rowcall/bin:$PATH ROWCALL_HOME=/data/state ROWCALL_MODEL_CACHE=/data/models
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["rowcall"]
CMD ["serve", "--host", "0.0.0.0"]
