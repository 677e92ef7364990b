module Calls
  def self.names(source)
    source.each_line.flat_map do |line|
      next [] if line.start_with?('#')

      line.scan(/(\w+)\(/).map(&:first))
    end
  end

  def self.count(source)
    names(source).size
  end
end
