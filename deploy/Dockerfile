# From the top of the checkout: docker build -f deploy/Dockerfile -t aspectstream .
FROM python:3.11-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv --without-pip /opt/aspectstream \
    && pip --python /opt/aspectstream/bin/python install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/aspectstream /opt/aspectstream
ENV PATH=/opt/aspectstream/bin:$PATH PYTHONUNBUFFERED=1
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
# The one folder that stays writable under a read-only root.
WORKDIR /tmp
EXPOSE 9464
ENTRYPOINT ["aspectstream"]
CMD ["serve"]
