# A desk or a worker. It runs models and never trains them, so the `train` extra stays out.
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv==0.14.0
WORKDIR /source
COPY . .
RUN uv venv /opt/kg \
    && uv pip install --python /opt/kg --no-cache --compile-bytecode --constraints constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/kg /opt/kg
RUN useradd --create-home kg
USER kg
WORKDIR /home/kg
ENV PATH=/opt/kg/bin:$PATH
ENTRYPOINT ["kg"]
CMD ["worker"]
