# docker build -t menace .    See docs/shipping.md for running it.
FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends make dpkg-dev
WORKDIR /source
COPY . .
RUN make packages && make -j"$(nproc)" deb DEB_FOLDER=/tmp

FROM debian:12-slim
COPY --from=build /tmp/menace_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/menace_*.deb \
    && rm -rf /tmp/menace_*.deb /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /data menace
USER 10001
WORKDIR /data
EXPOSE 7777 7778
ENTRYPOINT ["menace"]
CMD ["serve", "outpost", "--bind", "0.0.0.0", "--token-file", "/run/secrets/menace-token"]
