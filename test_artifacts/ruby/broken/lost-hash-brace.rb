class Settings
  WORDS = %w[on off don't].freeze

  DEFAULTS = {
    cache: {
      size: 64,
      ttl: 300,
    retries: 3
  }.freeze

  def fetch(key)
    DEFAULTS.fetch(key) { raise "no #{key}" }
  end
end
