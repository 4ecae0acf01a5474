FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.lock /source && rm -r /source
CMD ["pm-cli", "up"]
